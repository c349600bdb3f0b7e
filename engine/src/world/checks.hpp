// What a world refuses. Each check throws an `Error` that names the field and the value.
#pragma once

#include <string>

#include "carom/error.hpp"
#include "carom/settings.hpp"
#include "carom/shapes.hpp"
#include "stage/stage.hpp"

namespace carom {

/// Throws "`field` must be `rule`, got `value`".
[[noreturn]] void refuse(const char* field, const char* rule, double value);
/// Throws the three parts as one message.
[[noreturn]] void fail(const char* before, double value, const char* after = "");

void checkRadius(double radius);
void checkMagnitude(const char* field, double value);
void checkRange(const char* field, double value, double least, double most);

void check(const Circle& circle);
void check(const Settings& settings);
void check(const Attractor& attractor);
/// All but its circles.
void check(const Link& link);
/// A course that has just begun its move.
void checkMove(const Course& course);
void check(const Move& move);
/// These also give the shape as the stage keeps it.
FixedShape checked(const FixedCircle& circle);
FixedShape checked(const FixedPolygon& polygon);

/// Refuses what the solver that was asked for cannot honour.
void checkHonoured(Solver solver, const Circle& circle);
void checkHonoured(Solver solver, const FixedShape& shape);
void checkHonoured(Solver solver, const Stage& stage);
void checkHonoured(Solver solver, const char* feature, bool isUsed = true);

}  // namespace carom
