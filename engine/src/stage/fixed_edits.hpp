#pragma once

#include "stage/stage.hpp"

namespace carom {

void addFixed(Stage& stage, FixedShape shape);
void setFixed(Stage& stage, Slot slot, FixedShape shape);
void removeFixed(Stage& stage, Slot slot);
void placeFixed(Stage& stage, Slot slot, Vec centre);
/// The course starts where the shape is now.
void setCourse(Stage& stage, Slot slot, const Course& course);
/// Makes sure that the index will find a moving shape for the next tick.
void keepFiled(Stage& stage, Slot slot);

}  // namespace carom
