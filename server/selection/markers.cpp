#include "server/selection/markers.h"

#include <array>
#include <charconv>
#include <span>
#include <utility>

#include "server/strings.h"

namespace inferex::server {
namespace {

bool ends_marker(std::string_view rest) { return rest.empty() || is_space(rest.front()); }

std::string_view without_leading(std::string_view text, std::string_view characters) {
  return text.substr(std::min(text.find_first_not_of(characters), text.size()));
}

}  // namespace

std::optional<std::string_view> CommentReader::body_of(std::string_view line) {
  using Block = std::pair<std::string_view, std::string_view>;
  static constexpr std::array blocks = {Block{"/**", "*/"}, Block{"/*", "*/"},
                                        Block{"<!--", "-->"}};
  const std::string_view text = trim(line);
  if (!closer_.empty()) return inside_block(text);
  for (const auto& [opener, closer] : blocks) {
    std::string_view rest = text;
    if (consume(rest, opener) && (ends_marker(rest) || rest.ends_with(closer))) {
      closer_ = closer;
      return inside_block(rest);
    }
  }
  return after_line_marker(text);
}

std::optional<std::string_view> CommentReader::inside_block(std::string_view text) {
  if (const std::size_t end = text.find(closer_); end != std::string_view::npos) {
    const bool code_follows = end + closer_.size() < text.size();
    closer_ = {};
    if (code_follows) return std::nullopt;
    text = text.substr(0, end);
  }
  if (text.starts_with('*') && ends_marker(text.substr(1))) text.remove_prefix(1);
  return trim(text);
}

std::optional<std::string_view> CommentReader::after_line_marker(std::string_view text) const {
  std::string_view rest = text;
  if (consume(rest, "//")) {
    if (!consume(rest, "/ ")) consume(rest, "! ");
    const bool spaced = rest.size() + 2 < text.size() || ends_marker(rest);
    return spaced || syntax_.is_code ? std::optional(trim(rest)) : std::nullopt;
  }
  if (syntax_.is_code && text == "*/") return text.substr(text.size());
  if (text.starts_with("--") || text.starts_with('#') || text.starts_with(';') ||
      text.starts_with('%')) {
    rest = without_leading(text, text.substr(0, 1));
  } else if (!(syntax_.is_code && consume(rest, "*")) &&
             (syntax_.notation != &notations::vim || !consume(rest, "\""))) {
    return std::nullopt;
  }
  return ends_marker(rest) ? std::optional(trim(rest)) : std::nullopt;
}

std::optional<ListItem> list_item_of(std::string_view line) {
  static constexpr std::array<std::string_view, 4> bullets = {"- ", "* ", "+ ", "• "};
  static constexpr std::array<std::string_view, 2> after_numbers = {". ", ") "};
  std::string_view text = trim(line);
  ListItem item;
  std::size_t number = 0;
  if (const auto read = std::from_chars(text.begin(), text.end(), number); read.ec == std::errc()) {
    item.number = number;
    text = {read.ptr, text.end()};
  }
  using Markers = std::span<const std::string_view>;
  for (const std::string_view marker : item.number ? Markers(after_numbers) : Markers(bullets)) {
    if (!consume(text, marker)) continue;
    if (!consume(text, "[ ] ")) consume(text, "[x] ");
    item.marker = marker;
    item.body = trim(text);
    return item;
  }
  return std::nullopt;
}

}  // namespace inferex::server
