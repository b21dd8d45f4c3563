#include "server/cli/input.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <new>
#include <system_error>

#include "engine/text/errors.h"
#include "engine/text/excerpt.h"
#include "engine/text/limits.h"
#include "engine/text/parallel.h"
#include "engine/text/utf8.h"
#include "server/cli/output.h"
#include "server/limits.h"
#include "server/strings.h"

namespace inferex::server {
namespace {

/// Small enough to stay in the cache while it is checked and then split.
constexpr std::size_t block_bytes = 65536;

constexpr std::size_t bytes_worth_a_thread = std::size_t{2} << 20;

void check_size(std::size_t bytes) {
  if (bytes <= limits::input_bytes) return;
  throw LimitError("the input is over the limit of " + std::to_string(limits::input_bytes >> 30) +
                   " GiB");
}

void check_count(std::size_t lines) {
  if (lines <= limits::sample_count) return;
  throw LimitError("the input is over the limit of " + counted(limits::sample_count, "line"));
}

/// Reads up to `size` bytes of a file that is still at its start, and returns how many.
std::size_t read_in_halves(const platform::File& file, char* target, std::size_t size) {
  std::array<std::size_t, 2> reached{};
  const auto read_half = [&](std::size_t half, std::size_t begin, std::size_t end) {
    reached.at(half) = begin + file.read_at(begin, {target + begin, end - begin});
  };
  in_halves(size, read_half, 0);
  const std::size_t whole = reached[0] == size / 2 ? reached[1] : reached[0];
  file.seek(whole);
  return whole;
}

bool is_text(std::string_view bytes) {
  return bytes.find('\0') == std::string_view::npos && is_valid_utf8(bytes);
}

std::string why_not_text(std::string_view bytes, char line_break) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    return "it is UTF-16, not UTF-8; convert it with `iconv -f UTF-16 -t UTF-8`";
  }
  std::size_t number = 1;
  std::string_view line = take_line(bytes, line_break);
  for (; is_text(line) && !bytes.empty(); ++number) line = take_line(bytes, line_break);
  const std::string where = "line " + with_commas(number);
  if (line.find('\0') != std::string_view::npos) {
    return where + " has a NUL byte, so this is UTF-16 or binary data; save it as UTF-8 text";
  }
  return where +
         " is not UTF-8; if it is Latin-1, convert it with `iconv -f WINDOWS-1252 -t UTF-8`";
}

}  // namespace

void prompt_for_typing(const std::string& what, const std::string& more) {
  if (!platform::input_is_terminal()) return;
  print_note("type " + what + ", then " + platform::end_of_input_keys + more);
}

InputLines::InputLines(const std::string& path) : name_(path == "-" ? "standard input" : path) {
  try {
    read(platform::File(path));
  } catch (const std::system_error& error) {
    fail(error.code().message());
  }
  split();
}

/// A mapped file would be quicker, but one that is truncated meanwhile, as log rotation does, would
/// kill the process.
void InputLines::read(const platform::File& file) {
  const std::size_t expected = file.size();
  check_size(expected);
  std::size_t size = 0;
  for (std::size_t capacity = 0;;) {
    if (size == capacity) {
      capacity = std::max(capacity + capacity / 2, expected) + block_bytes;
      // Unlike a vector, `realloc` grows a large block without copying or clearing it.
      char* old = storage_.release();
      char* grown = static_cast<char*>(std::realloc(old, capacity));
      storage_.reset(grown != nullptr ? grown : old);
      if (grown == nullptr) throw std::bad_alloc();
      // Faults on small pages would cost as much as all the rest of the work on a large file.
      if (expected > block_bytes) platform::prefer_large_pages({grown, capacity});
      if (size == 0 && expected >= bytes_worth_a_thread && file.is_at_start())
        size = read_in_halves(file, grown, expected);
    }
    const std::size_t count = file.read({storage_.get() + size, capacity - size});
    if (count == 0) break;
    size += count;
    check_size(size);
  }
  bytes_ = {storage_.get(), size};
}

void InputLines::split() {
  const char line_break = line_break_of(bytes_);
  const auto next_break = [&](std::size_t from) {
    return from == 0 ? 0 : std::min(bytes_.find(line_break, from), bytes_.size());
  };
  InputLines second;
  const auto split_half = [&](std::size_t half, std::size_t begin, std::size_t end) {
    const std::string_view part = bytes_.substr(0, next_break(end)).substr(next_break(begin));
    if (!(half == 0 ? *this : second).add_lines(part, bytes_, line_break))
      fail(why_not_text(bytes_, line_break));
  };
  in_halves(bytes_.size(), split_half, bytes_worth_a_thread);
  check_count(lines_.size() + second.lines_.size());
  lines_.insert(lines_.end(), second.lines_.begin(), second.lines_.end());
  has_crlf_ |= second.has_crlf_;
  ending_in_space_ += second.ending_in_space_;
}

bool InputLines::add_lines(std::string_view part, std::string_view file, char line_break) {
  for (std::string_view rest = part; !rest.empty();) {
    std::string_view block = rest.substr(0, rest.find(line_break, block_bytes));
    const bool is_first = rest.size() == part.size();
    const std::size_t blocks = file.size() / block.size();
    rest.remove_prefix(block.size());
    if (!is_text(block)) return false;
    while (!block.empty()) {
      const std::string_view line = take_line(block, line_break);
      if (is_blank(line)) continue;
      lines_.push_back(line);
      has_crlf_ |= file.substr(offset_in(file, line) + line.size()).starts_with("\r\n");
      ending_in_space_ += is_space(line.back()) ? 1 : 0;
    }
    check_count(lines_.size());
    // Room to spare costs nothing until it is used, whereas growing would copy.
    if (is_first) lines_.reserve(std::min(lines_.size() * blocks * 3 / 2, limits::sample_count));
  }
  return true;
}

std::vector<std::uint32_t> InputLines::line_indexes() const {
  const char line_break = line_break_of(bytes_);
  std::vector<std::uint32_t> indexes;
  indexes.reserve(lines_.size());
  std::uint32_t index = 0;
  std::size_t end = 0;
  for (const std::string_view line : lines_) {
    const std::size_t start = offset_in(bytes_, line);
    // One byte between two lines can only be their line break.
    const bool is_next = !indexes.empty() && start == end + 1;
    index += is_next ? 1 : std::ranges::count(bytes_.substr(end, start - end), line_break);
    indexes.push_back(index);
    end = start + line.size();
  }
  return indexes;
}

bool InputLines::has_marked_line() const {
  return bytes_.starts_with(byte_order_mark) && !lines_.empty() &&
         offset_in(bytes_, lines_.front()) == byte_order_mark.size();
}

void InputLines::fail(const std::string& cause) const {
  throw InputError("cannot read " + name_ + ": " + cause);
}

}  // namespace inferex::server
