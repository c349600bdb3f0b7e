#include "json.hpp"

#include <algorithm>
#include <fstream>
#include <iomanip>

namespace carom::test {
namespace {

Json parse(std::istream& in) {
  Json value;
  const int first = (in >> std::ws).peek();
  if (first == '"') {
    in >> std::quoted(value.text);
  } else if (first == 't' || first == 'f') {
    value.number = first == 't' ? 1 : 0;
    in.ignore(first == 't' ? 4 : 5);
  } else if (first == '[' || first == '{') {
    const char last = first == '[' ? ']' : '}';
    for (in.ignore(); (in >> std::ws).peek() != last;) {
      if (in.peek() == ',') in.ignore();
      if (first == '{') {
        value.keys.push_back(parse(in).text);
        (in >> std::ws).ignore();
      }
      value.items.push_back(parse(in));
    }
    in.ignore();
  } else {
    in >> value.number;
  }
  return value;
}

}  // namespace

Json Json::load(const std::string& name) {
  std::ifstream file(CAROM_TEST_DATA "/" + name);
  file.exceptions(std::ios::failbit);
  return parse(file);
}

bool Json::has(const std::string& key) const {
  return std::find(keys.begin(), keys.end(), key) != keys.end();
}

const Json& Json::operator[](const std::string& key) const {
  static const Json kEmpty;
  return has(key) ? items[std::find(keys.begin(), keys.end(), key) - keys.begin()] : kEmpty;
}

double Json::numberOr(const std::string& key, double otherwise) const {
  return has(key) ? (*this)[key].number : otherwise;
}

std::vector<double> Json::numbers() const {
  std::vector<double> all;
  all.reserve(items.size());
  for (const Json& item : items) all.push_back(item.number);
  return all;
}

}  // namespace carom::test
