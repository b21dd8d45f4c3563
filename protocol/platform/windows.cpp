// Windows 10 and later. The program's manifest (scripts/package/windows.manifest) makes every
// narrow string UTF-8, so paths and arguments need no conversion.
#ifdef _WIN32

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <system_error>

#include "protocol/platform/system.h"

/// Some builds of MinGW's start-up code would expand an argument such as `.*` to file names.
extern "C" {
int _dowildcard = 0;
}

namespace inferex::platform {
namespace {

HANDLE handle_of(int descriptor) { return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor)); }

/// `_isatty` would also take NUL for one.
bool is_console(int descriptor) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(descriptor), &mode) != 0;
}

[[noreturn]] void throw_last_error() {
  throw std::system_error(static_cast<int>(GetLastError()), std::system_category());
}

/// Read as bytes, a console would lose what is not ASCII.
std::size_t read_console(HANDLE console, std::span<char> target) {
  constexpr std::size_t most_bytes_per_unit = 3;
  constexpr std::size_t most_units = 8192;
  constexpr wchar_t control_z = 0x1A;
  std::wstring typed(std::min(target.size() / most_bytes_per_unit, most_units), L'\0');
  DWORD count = 0;
  CONSOLE_READCONSOLE_CONTROL ending{sizeof ending, 0, 1U << control_z, 0};
  if (ReadConsoleW(console, typed.data(), typed.size(), &count, &ending) == 0) throw_last_error();
  typed.resize(count);
  std::erase_if(typed, [](wchar_t unit) { return unit == control_z || unit == L'\r'; });
  if (typed.empty()) return 0;
  return WideCharToMultiByte(CP_UTF8, 0, typed.data(), typed.size(), target.data(),
                             typed.size() * most_bytes_per_unit, nullptr, nullptr);
}

}  // namespace

const char* const keyboard_path = "CONIN$";
const char* const end_of_input_keys = "Ctrl-Z";
const char* const home_variable = "USERPROFILE";

void prepare_streams() {
  for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  if (!is_console(_fileno(stdout)) && !is_console(_fileno(stderr))) return;
  // Unbuffered, a character's bytes would reach the console one at a time.
  for (std::FILE* stream : {stdout, stderr}) std::setvbuf(stream, nullptr, _IOFBF, BUFSIZ);
  // The code page belongs to the console, which outlives this process.
  static const UINT code_page = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  std::atexit([] {
    std::fflush(nullptr);
    SetConsoleOutputCP(code_page);
  });
}

void survive_closed_output() {}

bool input_is_terminal() { return is_console(standard_input); }

File::File(const std::string& path)
    : is_borrowed_(path == "-"),
      descriptor_(is_borrowed_ ? standard_input : _open(path.c_str(), _O_RDONLY | _O_BINARY)) {
  if (descriptor_ >= 0) return;
  const int cause = errno;
  const DWORD kind = GetFileAttributesA(path.c_str());
  const bool is_folder = kind != INVALID_FILE_ATTRIBUTES && (kind & FILE_ATTRIBUTE_DIRECTORY) != 0;
  throw std::system_error(is_folder ? EISDIR : cause, std::generic_category());
}

File::~File() {
  if (!is_borrowed_) _close(descriptor_);
}

std::size_t File::size() const {
  const HANDLE file = handle_of(descriptor_);
  LARGE_INTEGER bytes{};
  const bool is_regular = GetFileType(file) == FILE_TYPE_DISK && GetFileSizeEx(file, &bytes) != 0;
  return is_regular ? bytes.QuadPart : 0;
}

bool File::is_at_start() const { return _telli64(descriptor_) == 0; }

// Not `_read`, which holds a lock while it waits, and could so keep the process from ending.
std::size_t File::read(std::span<char> target) const {
  const HANDLE file = handle_of(descriptor_);
  if (is_console(descriptor_)) return read_console(file, target);
  DWORD count = 0;
  while (ReadFile(file, target.data(), std::min(target.size(), longest_read), &count, nullptr)) {
    // A pipe that is still open also gives nothing after a write of nothing.
    if (count > 0 || !PeekNamedPipe(file, nullptr, 0, nullptr, nullptr, nullptr)) return count;
  }
  if (GetLastError() != ERROR_BROKEN_PIPE && GetLastError() != ERROR_HANDLE_EOF) throw_last_error();
  return 0;
}

std::size_t File::read_at(std::size_t offset, std::span<char> target) const {
  OVERLAPPED place{};
  place.Offset = static_cast<DWORD>(offset);
  place.OffsetHigh = static_cast<DWORD>(std::uint64_t{offset} >> 32);
  DWORD count = 0;
  const bool succeeded = ReadFile(handle_of(descriptor_), target.data(),
                                  std::min(target.size(), longest_read), &count, &place) != 0;
  if (!succeeded && GetLastError() != ERROR_HANDLE_EOF) throw_last_error();
  return count;
}

void File::seek(std::size_t offset) const {
  if (_lseeki64(descriptor_, offset, SEEK_SET) < 0) throw_last_error();
}

bool is_running(std::int64_t process_id) {
  if (process_id <= 0 || process_id > std::numeric_limits<DWORD>::max()) return false;
  const HANDLE process = OpenProcess(SYNCHRONIZE, FALSE, static_cast<DWORD>(process_id));
  if (process == nullptr) return GetLastError() == ERROR_ACCESS_DENIED;
  const bool has_ended = WaitForSingleObject(process, 0) == WAIT_OBJECT_0;
  CloseHandle(process);
  return !has_ended;
}

void prefer_large_pages(std::span<char>) {}

void keep_heap_small() {}

void trim_heap() {}

}  // namespace inferex::platform

#endif
