#include "server/cli/input.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <new>

#include "engine/text/errors.h"
#include "engine/text/excerpt.h"
#include "engine/text/limits.h"
#include "engine/text/parallel.h"
#include "engine/text/utf8.h"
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
std::size_t read_in_halves(int descriptor, char* target, std::size_t size) {
  std::array<std::size_t, 2> reached{};
  const auto read_half = [&](std::size_t half, std::size_t begin, std::size_t end) {
    const ssize_t count = pread(descriptor, target + begin, end - begin, static_cast<off_t>(begin));
    reached.at(half) = begin + static_cast<std::size_t>(std::max<ssize_t>(count, 0));
  };
  in_halves(size, read_half, 0);
  const std::size_t whole = reached[0] == size / 2 ? reached[1] : reached[0];
  lseek(descriptor, static_cast<off_t>(whole), SEEK_SET);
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

InputLines::InputLines(const std::string& path) : name_(path == "-" ? "standard input" : path) {
  const int descriptor = path == "-" ? STDIN_FILENO : open(path.c_str(), O_RDONLY);
  if (descriptor < 0) fail(std::strerror(errno));
  read(descriptor);
  if (path != "-") close(descriptor);
  split();
}

/// A mapped file would be quicker, but one that is truncated meanwhile, as log rotation does, would
/// kill the process.
void InputLines::read(int descriptor) {
  struct stat status{};
  const bool is_file = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
  const auto expected = static_cast<std::size_t>(is_file ? status.st_size : 0);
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
      const auto into_page = reinterpret_cast<std::uintptr_t>(grown) % getpagesize();
      if (expected > block_bytes) madvise(grown - into_page, capacity + into_page, MADV_HUGEPAGE);
      if (size == 0 && expected >= bytes_worth_a_thread && lseek(descriptor, 0, SEEK_CUR) == 0)
        size = read_in_halves(descriptor, grown, expected);
    }
    const ssize_t count = ::read(descriptor, storage_.get() + size, capacity - size);
    if (count == 0) break;
    if (count < 0) fail(std::strerror(errno));
    size += static_cast<std::size_t>(count);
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
