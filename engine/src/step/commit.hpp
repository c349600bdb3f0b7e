// Between the stage's stored motions and the strides of an island.
#pragma once

#include <span>

#include "contacts/contacts.hpp"
#include "contacts/stride.hpp"

namespace carom {

/// Stores the circles as they are now, and gives a new fat disc to any that would soon leave its
/// own.
void advance(Run& run, Contacts& contacts, const Slots& circles);

/// Gives the circles of an island their motions for a step of so many seconds, from where they are
/// stored. Those that may stray from the lines that they were on must plan again.
Outcome commit(Run& run, Contacts& contacts, const Island& island, std::span<const Stride> strides,
               std::span<const Roll> rolls, double seconds);

}  // namespace carom
