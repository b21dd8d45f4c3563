#include "server/cli/input.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <new>

#include "engine/text/errors.h"
#include "engine/text/excerpt.h"
#include "engine/text/limits.h"
#include "engine/text/utf8.h"
#include "server/limits.h"
#include "server/strings.h"

namespace inferex::server {
namespace {

/// Small enough to stay in the cache while it is checked and then split.
constexpr std::size_t block_bytes = 65536;

void check_size(std::size_t bytes) {
  if (bytes <= limits::input_bytes) return;
  throw LimitError("the input is over the limit of " + std::to_string(limits::input_bytes >> 30) +
                   " GiB");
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
  for (std::string_view rest = bytes_; !rest.empty();) {
    std::string_view block = rest.substr(0, rest.find(line_break, block_bytes));
    const bool is_first = rest.size() == bytes_.size();
    const std::size_t blocks = bytes_.size() / block.size();
    rest.remove_prefix(block.size());
    if (!is_text(block)) fail(why_not_text(bytes_, line_break));
    while (!block.empty()) {
      const std::string_view line = take_line(block, line_break);
      if (is_blank(line)) continue;
      lines_.push_back(line);
      has_crlf_ |= bytes_.substr(offset_in(bytes_, line) + line.size()).starts_with("\r\n");
      ending_in_space_ += is_space(line.back()) ? 1 : 0;
    }
    if (lines_.size() > limits::sample_count) {
      throw LimitError("the input is over the limit of " + counted(limits::sample_count, "line"));
    }
    // Room to spare costs nothing until it is used, whereas growing would copy.
    if (is_first) lines_.reserve(std::min(lines_.size() * blocks * 3 / 2, limits::sample_count));
  }
}

std::vector<std::uint32_t> InputLines::line_indexes() const {
  const char line_break = line_break_of(bytes_);
  std::vector<std::uint32_t> indexes;
  indexes.reserve(lines_.size());
  std::uint32_t index = 0;
  const char* end = bytes_.data();
  for (const std::string_view line : lines_) {
    // One byte between two lines can only be their line break.
    const bool is_next = !indexes.empty() && line.data() == end + 1;
    index += is_next ? 1 : std::count(end, line.data(), line_break);
    indexes.push_back(index);
    end = line.data() + line.size();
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
