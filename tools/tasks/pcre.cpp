#include "tools/tasks/pcre.h"

#include <algorithm>
#include <stdexcept>

namespace inferex::tasks {

Pcre::Pcre(const std::string& pattern) {
  int error = 0;
  PCRE2_SIZE offset = 0;
  code_.reset(pcre2_compile(reinterpret_cast<PCRE2_SPTR>(pattern.data()), pattern.size(), PCRE2_UTF,
                            &error, &offset, nullptr));
  if (!code_) throw std::runtime_error("PCRE2 rejects " + pattern);
  match_.reset(pcre2_match_data_create_from_pattern(code_.get(), nullptr));
}

bool Pcre::matches(std::string_view line) const {
  const int status = pcre2_match(code_.get(), reinterpret_cast<PCRE2_SPTR>(line.data()),
                                 line.size(), 0, 0, match_.get(), nullptr);
  if (status < PCRE2_ERROR_NOMATCH) throw std::runtime_error("PCRE2 gave up");
  return status >= 0;
}

std::size_t Pcre::count(std::span<const std::string> lines) const {
  return static_cast<std::size_t>(
      std::ranges::count_if(lines, [&](const std::string& line) { return matches(line); }));
}

std::string Pcre::group(const std::string& line, const char* name) const {
  const int number =
      pcre2_substring_number_from_name(code_.get(), reinterpret_cast<PCRE2_SPTR>(name));
  if (number < 0 || !matches(line)) return "";
  const PCRE2_SIZE* span = pcre2_get_ovector_pointer(match_.get()) + std::ptrdiff_t{2} * number;
  return span[0] == PCRE2_UNSET ? "" : line.substr(span[0], span[1] - span[0]);
}

}  // namespace inferex::tasks
