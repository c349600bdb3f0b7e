#pragma once

#include "stage/stage.hpp"

namespace carom {

void addCircle(Stage& stage, Id id, const Circle& circle);
void setCircle(Stage& stage, Slot slot, const Circle& circle);
void removeCircle(Stage& stage, Slot slot);
/// Moves it there, keeping its velocity.
void placeCircle(Stage& stage, Slot slot, Vec centre);
void setVelocity(Stage& stage, Slot slot, Vec velocity);
void setDrive(Stage& stage, Slot slot, const Drive& drive);
void setTumble(Stage& stage, Slot slot, Vec spin);
/// The clock must be at zero.
void setTable(Stage& stage, const std::optional<Table>& table);

/// Appends a circle that is not filed or counted, for `rebuildIndex` or `transferMotion` to take
/// up.
void appendCircle(Stage& stage, Id id, const Circle& circle);

}  // namespace carom
