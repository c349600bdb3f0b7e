#pragma once

#include "solvers/contact/contact.hpp"
#include "stage/stage.hpp"
#include "support/list.hpp"

namespace carom {

/// The soft step only stops things. This gives back the bounce afterwards.
class Bounces {
 public:
  /// Before solving: notes the contacts that are closing fast enough to bounce.
  void note(const Stage& stage, const Contacts& contacts, const Moves& moves);
  /// After solving: bounces those that did close.
  void apply(const Stage& stage, Contacts& contacts, Moves& moves);

 private:
  struct Bounce {
    std::size_t contact;
    double approach;
    /// Any slower, and it is resting.
    double least;
    Material material;
    double push = 0;
    double excess = 0;
  };

  List<Bounce> bounces_;
};

}  // namespace carom
