#include "protocol/outline.h"

namespace inferex::protocol {
namespace {

constexpr std::size_t deepest_kept = 3;  // The message, its params and their textDocument.
constexpr std::size_t longest_string = 4096;
constexpr std::size_t longest_outline = 65536;

}  // namespace

void Outline::feed(std::string_view json) {
  for (const char c : json) {
    if (in_string_) {
      feed_string(c);
    } else {
      feed_structure(c);
    }
  }
}

void Outline::feed_string(char c) {
  if (string_.size() < longest_string) string_ += c;
  in_string_ = escaped_ || c != '"';
  escaped_ = !escaped_ && c == '\\';
  if (!in_string_) keep(string_.size() < longest_string ? std::string_view(string_) : "null");
}

void Outline::feed_structure(char c) {
  const bool closes = c == '}' || c == ']';
  if (c == '"') {
    in_string_ = true;
    string_ = '"';
  } else if (c == '[' || (c == '{' && (dropped_depth_ > 0 || kept_depth_ == deepest_kept))) {
    keep("null");
    ++dropped_depth_;
  } else if (closes && dropped_depth_ > 0) {
    --dropped_depth_;
  } else if (c > ' ') {
    if (c == '{') ++kept_depth_;
    if (closes && kept_depth_ > 0) --kept_depth_;
    keep({&c, 1});
  }
}

void Outline::keep(std::string_view text) {
  if (dropped_depth_ == 0 && kept_.size() < longest_outline) kept_ += text;
}

}  // namespace inferex::protocol
