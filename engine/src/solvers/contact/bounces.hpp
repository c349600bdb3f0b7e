#pragma once

#include "solvers/contact/contact.hpp"
#include "solvers/contact/islands.hpp"
#include "stage/stage.hpp"
#include "support/list.hpp"

namespace carom {

/// The soft step only stops things. This gives back the bounce afterwards.
class Bounces {
 public:
  /// Before solving: notes the contacts that are closing fast enough to bounce.
  void note(const Stage& stage, const Contacts& contacts, const Moves& moves);
  /// After solving: bounces those that did close.
  void apply(const Stage& stage, const Slots& awake, Contacts& contacts, Moves& moves);

 private:
  struct Bounce {
    std::size_t contact;
    double approach;
    /// Any slower, and it is resting.
    double least;
    Material material;
    /// How fast it parted once stopped, and what the bounce adds to that.
    double stoppedAt = 0;
    double push = 0;
    double excess = 0;
  };

  /// Twice the energy that an island's contacts have made in this tick, and its bounces' part in
  /// that.
  struct Account {
    double gain = 0;
    double fromBounces = 0;
    /// The least restitution of the walls that it rests on, if any.
    double ground = kNever;
  };

  void keepThoseThatHit(const Stage& stage, const Contacts& contacts);
  void finishStopping(const Stage& stage, Contacts& contacts, Moves& moves);
  void rebound(const Stage& stage, const Contacts& contacts, Moves& moves);
  void findSupports(const Stage& stage, const Slots& awake, const Contacts& contacts,
                    const Moves& moves);
  Account& accountOf(const Contact& contact) { return accounts_[islands_.rootOf(contact.a)]; }
  void brace(const Stage& stage, const Contacts& contacts, Moves& moves);
  void takeBackGains(const Stage& stage, const Contacts& contacts, Moves& moves);
  void rub(const Stage& stage, Contacts& contacts, Moves& moves);

  List<Bounce> bounces_;
  /// Where any bounce is lively, the other contacts that pushed.
  List<Bounce> supports_;
  Islands islands_;
  List<Account> accounts_;
};

}  // namespace carom
