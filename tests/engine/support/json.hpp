#pragma once

#include <string>
#include <vector>

namespace carom::test {

/// Just enough JSON for the files in tests/data, so that the native tests need no other library.
struct Json {
  /// Also true and false, as 1 and 0.
  double number = 0;
  std::string text{};
  /// An array's items or an object's values; an object's keys are beside them.
  std::vector<Json> items{};
  std::vector<std::string> keys{};

  static Json load(const std::string& name);

  [[nodiscard]] bool has(const std::string& key) const;
  /// An empty value where there is no such key.
  [[nodiscard]] const Json& operator[](const std::string& key) const;
  [[nodiscard]] double numberOr(const std::string& key, double otherwise) const;
  [[nodiscard]] std::vector<double> numbers() const;
};

}  // namespace carom::test
