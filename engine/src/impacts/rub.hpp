// How two surfaces slip past each other where they meet. On a table they slip up and down too.
#pragma once

#include "contacts/encounter.hpp"

namespace carom {

struct Rub {
  /// What a unit of impulse does to the velocity of each centre, and to the speed of each rim.
  Double2 shares;
  Double2 rims{};
  double slip = 0;
  /// Its direction: to the left of the normal, and up.
  Vec way{1, 0};
};

Rub rubOf(const Stage& stage, const Encounter& encounter);

/// An upward impulse turns the balls. What it would do to their centres, the table takes.
void rubUpright(Stage& stage, const Encounter& encounter, const Rub& rub, double impulse);

}  // namespace carom
