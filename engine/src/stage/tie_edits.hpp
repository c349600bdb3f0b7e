#pragma once

#include "stage/stage.hpp"

namespace carom {

void addLink(Stage& stage, const StoredLink& link);
void setLink(Stage& stage, Slot slot, const StoredLink& link);
void removeLink(Stage& stage, Slot slot);
void addAttractor(Stage& stage, const StoredAttractor& attractor);
void setAttractor(Stage& stage, Slot slot, const Attractor& attractor);
void removeAttractor(Stage& stage, Slot slot);

/// Lists a link with its circles.
void attachLink(Stage& stage, Slot link);

}  // namespace carom
