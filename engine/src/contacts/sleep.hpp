// What becomes of circles that no longer need holding: they fly, or they sleep.
#pragma once

#include "contacts/contacts.hpp"

namespace carom {

/// Once a tick. Rows that have parted are dropped, and a circle that has had none for a whole tick
/// flies again.
void releaseLoose(Run& run, Contacts& contacts, bool isReview);

/// Once a review. Islands are split, and what has come to rest is put to sleep.
void putCalmToSleep(Run& run, Contacts& contacts);
/// After the first solve of piles that have just been put down.
void putStandingToSleep(Run& run, Contacts& contacts);

/// The sleeper of a row that is on one, if what the row now bears would move it. Else `kNoSlot`.
Slot sleeperRousedBy(const Stage& stage, const Graph& graph, const Row& row);

}  // namespace carom
