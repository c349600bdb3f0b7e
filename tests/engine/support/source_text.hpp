// Values as C++ source, with every digit: to print a failing run as a test, and to compare shapes.
#pragma once

#include <string>
#include <vector>

#include "carom/world.hpp"

namespace carom::test {

std::string source(double number);
std::string source(Vec vec);
std::string source(const std::vector<double>& numbers);
std::string source(const Traits& traits);
std::string source(const Circle& circle);
std::string source(const FixedCircle& circle);
std::string source(const FixedPolygon& polygon);
std::string source(const Link& link);
std::string source(const Attractor& attractor);
std::string source(const Target& target);
std::string source(const LinkTarget& target);
std::string source(const Event& event);
std::string source(Solver solver);
std::string source(const Settings& settings);
std::string source(EventType type);

}  // namespace carom::test
