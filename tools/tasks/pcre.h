#pragma once

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace inferex::tasks {

/// A printed pattern on a real engine, which shares no mistakes with Inferex's own matcher.
class Pcre {
 public:
  /// Throws std::runtime_error if PCRE2 rejects it.
  explicit Pcre(const std::string& pattern);

  /// Throws when PCRE2 gives up, as it does on runaway backtracking.
  [[nodiscard]] bool matches(std::string_view line) const;
  [[nodiscard]] std::size_t count(std::span<const std::string> lines) const;
  /// What the named group captures in the line; empty if there is no such group.
  [[nodiscard]] std::string group(const std::string& line, const char* name) const;

 private:
  std::unique_ptr<pcre2_code, decltype(&pcre2_code_free)> code_{nullptr, pcre2_code_free};
  std::unique_ptr<pcre2_match_data, decltype(&pcre2_match_data_free)> match_{nullptr,
                                                                             pcre2_match_data_free};
};

}  // namespace inferex::tasks
