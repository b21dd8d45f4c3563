// Linux, macOS and the like. Defining INFEREX_PLAIN_POSIX leaves out what only Linux has, so that
// the rest can be tested there.
#ifndef _WIN32

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <limits>
#include <system_error>

#include "protocol/platform/system.h"

#if defined(__GLIBC__) && !defined(INFEREX_PLAIN_POSIX)
#define INFEREX_GLIBC
#include <malloc.h>
#endif

namespace inferex::platform {
namespace {

std::size_t checked(ssize_t result) {
  if (result < 0) throw std::system_error(errno, std::generic_category());
  return static_cast<std::size_t>(result);
}

}  // namespace

const char* const keyboard_path = "/dev/tty";
const char* const end_of_input_keys = "Ctrl-D";
const char* const home_variable = "HOME";

void prepare_streams() {}

void survive_closed_output() { std::signal(SIGPIPE, SIG_IGN); }

bool input_is_terminal() { return isatty(standard_input) != 0; }

File::File(const std::string& path)
    : is_borrowed_(path == "-"),
      descriptor_(is_borrowed_ ? standard_input : open(path.c_str(), O_RDONLY)) {
  checked(descriptor_);
}

File::~File() {
  if (!is_borrowed_) close(descriptor_);
}

std::size_t File::size() const {
  struct stat status{};
  const bool is_regular = fstat(descriptor_, &status) == 0 && S_ISREG(status.st_mode);
  return static_cast<std::size_t>(is_regular ? status.st_size : 0);
}

bool File::is_at_start() const { return lseek(descriptor_, 0, SEEK_CUR) == 0; }

std::size_t File::read(std::span<char> target) const {
  return checked(::read(descriptor_, target.data(), std::min(target.size(), longest_read)));
}

std::size_t File::read_at(std::size_t offset, std::span<char> target) const {
  return checked(pread(descriptor_, target.data(), std::min(target.size(), longest_read),
                       static_cast<off_t>(offset)));
}

void File::seek(std::size_t offset) const {
  checked(lseek(descriptor_, static_cast<off_t>(offset), SEEK_SET));
}

bool is_running(std::int64_t process_id) {
  // Other numbers would name a group of processes.
  if (process_id <= 0 || process_id > std::numeric_limits<pid_t>::max()) return false;
  return kill(static_cast<pid_t>(process_id), 0) == 0 || errno == EPERM;
}

void prefer_large_pages([[maybe_unused]] std::span<char> block) {
#if defined(MADV_HUGEPAGE) && !defined(INFEREX_PLAIN_POSIX)
  const auto into_page = reinterpret_cast<std::uintptr_t>(block.data()) % getpagesize();
  madvise(block.data() - into_page, block.size() + into_page, MADV_HUGEPAGE);
#endif
}

void keep_heap_small() {
#ifdef INFEREX_GLIBC
  // Left to adapt, glibc would keep up to 64 MB for each thread.
  mallopt(M_MMAP_THRESHOLD, 1 << 20);
  mallopt(M_TRIM_THRESHOLD, 1 << 20);
#endif
}

void trim_heap() {
#ifdef INFEREX_GLIBC
  malloc_trim(0);
#endif
}

}  // namespace inferex::platform

#endif
