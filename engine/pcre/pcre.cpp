#include "engine/pcre/pcre.h"

#include <algorithm>
#include <array>
#include <new>
#include <utility>

#include "engine/text/errors.h"

namespace inferex {
namespace {

// A few milliseconds of backtracking.
constexpr std::uint32_t default_steps = 1'000'000;
constexpr std::uint32_t heap_kibibytes = 64 * 1024;
// Making machine code takes about as long as interpreting this much text.
constexpr std::size_t bytes_before_jit = 8192;

std::string message_of(int error) {
  std::array<PCRE2_UCHAR, 256> text{};
  pcre2_get_error_message(error, text.data(), text.size());
  return reinterpret_cast<const char*>(text.data());
}

PCRE2_SPTR units_of(std::string_view text) {
  return reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : text.data());
}

}  // namespace

Pcre::Pcre(std::string_view pattern, std::uint32_t options) {
  int error = 0;
  PCRE2_SIZE offset = 0;
  code_.reset(pcre2_compile(units_of(pattern), pattern.size(), options | PCRE2_UTF, &error, &offset,
                            nullptr));
  if (!code_) throw InputError("PCRE2 rejects the regex: " + message_of(error));
  match_.reset(pcre2_match_data_create_from_pattern(code_.get(), nullptr));
  context_.reset(pcre2_match_context_create(nullptr));
  if (!match_ || !context_) throw std::bad_alloc();
  pcre2_set_heap_limit(context_.get(), heap_kibibytes);
  limit_steps(default_steps);
}

void Pcre::limit_steps(std::uint32_t steps) { pcre2_set_match_limit(context_.get(), steps); }

void Pcre::on_callout(std::function<bool(const Callout&)> visit) {
  using Visit = decltype(visit);
  visit_ = std::make_unique<Visit>(std::move(visit));
  const auto call = [](pcre2_callout_block* at, void* data) {
    const Callout callout{at->pattern_position, {at->offset_vector[2], at->current_position}};
    return (*static_cast<Visit*>(data))(callout) ? 0 : 1;
  };
  pcre2_set_callout(context_.get(), call, visit_.get());
}

bool Pcre::matches(std::string_view text, std::size_t from, std::uint32_t options) const {
  if (bytes_searched_ < bytes_before_jit) {
    bytes_searched_ += text.size() - from + 1;
    if (bytes_searched_ >= bytes_before_jit) pcre2_jit_compile(code_.get(), PCRE2_JIT_COMPLETE);
  }
  const auto search = [&](std::uint32_t more) {
    return pcre2_match(code_.get(), units_of(text), text.size(), from,
                       options | more | PCRE2_NO_UTF_CHECK, match_.get(), context_.get());
  };
  int status = search(0);
  // Machine code has a small stack, and the interpreter has the heap.
  if (status == PCRE2_ERROR_JIT_STACKLIMIT) status = search(PCRE2_NO_JIT);
  if (status >= 0 || status == PCRE2_ERROR_PARTIAL) return true;
  if (status == PCRE2_ERROR_NOMATCH) return false;
  throw LimitError("the regex takes too long on this text: " + message_of(status));
}

std::size_t Pcre::count(std::span<const std::string> lines) const {
  return static_cast<std::size_t>(
      std::ranges::count_if(lines, [&](const std::string& line) { return matches(line); }));
}

std::optional<Pcre::Span> Pcre::span(std::size_t group) const {
  if (group > group_count()) return std::nullopt;
  const PCRE2_SIZE* ends = pcre2_get_ovector_pointer(match_.get()) + 2 * group;
  if (ends[0] == PCRE2_UNSET) return std::nullopt;
  return Span{ends[0], ends[1]};
}

std::size_t Pcre::group_count() const { return pcre2_get_ovector_count(match_.get()) - 1; }

std::string Pcre::group(std::string_view line, const char* name) const {
  const int number = pcre2_substring_number_from_name(code_.get(), units_of(name));
  if (number < 0 || !matches(line)) return "";
  const std::optional<Span> found = span(static_cast<std::size_t>(number));
  return found ? std::string(line.substr(found->start, found->end - found->start)) : "";
}

}  // namespace inferex
