#include "tests/server/process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <utility>

extern char** environ;  // NOLINT(readability-redundant-declaration): only glibc declares it.

namespace inferex::testing {
namespace {

constexpr int patience_ms = 120'000;

int checked(int result, const char* what) {
  if (result < 0) throw std::runtime_error(std::string(what) + " failed");
  return result;
}

/// Ours, and the child's.
using Ends = std::array<int, 2>;

Ends make_pipe() {
  Ends ends{};
  checked(pipe(ends.data()), "pipe");
  return ends;
}

std::pair<Ends, Ends> input_and_output(Wiring wiring) {
  if (wiring == Wiring::one_socket) {
    Ends ends{};
    checked(socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()), "socketpair");
    return {ends, {dup(ends[0]), dup(ends[1])}};
  }
  if (wiring == Wiring::terminal) {
    const int terminal = checked(posix_openpt(O_RDWR | O_NOCTTY), "posix_openpt");
    checked(grantpt(terminal) | unlockpt(terminal), "unlockpt");
    return {{terminal, checked(open(ptsname(terminal), O_RDONLY | O_NOCTTY), "open")}, make_pipe()};
  }
  const Ends input = make_pipe();
  return {{input[1], input[0]}, make_pipe()};
}

}  // namespace

TemporaryFile::TemporaryFile(std::string_view contents)
    : path_(std::filesystem::temp_directory_path() / "inferex-XXXXXX") {
  close(checked(mkstemp(path_.data()), "mkstemp"));
  std::ofstream(path_, std::ios::binary) << contents;
}

TemporaryFile::~TemporaryFile() { unlink(path_.c_str()); }

std::string TemporaryFile::contents() const {
  std::ostringstream text;
  text << std::ifstream(path_, std::ios::binary).rdbuf();
  return text.str();
}

Process::Process(std::vector<std::string> arguments, Wiring wiring) {
  std::signal(SIGPIPE, SIG_IGN);
  // scripts/platforms names another, which runs the Windows program under Wine.
  const char* other = std::getenv("INFEREX_PROGRAM");
  arguments.insert(arguments.begin(), other != nullptr ? other : INFEREX_BINARY);
  std::vector<char*> argv(arguments.size() + 1);
  for (std::size_t i = 0; i < arguments.size(); ++i) argv[i] = arguments[i].data();
  const auto [input, output] = input_and_output(wiring);
  for (const int end : {input[0], input[1], output[0], output[1]}) fcntl(end, F_SETFD, FD_CLOEXEC);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input[1], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output[1], STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, errors_.path().c_str(), O_WRONLY, 0);
  const int error = posix_spawn(&id_, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(input[1]);
  close(output[1]);
  input_ = input[0];
  output_ = output[0];
  checked(-error, "posix_spawn");
}

Process::~Process() {
  if (id_ > 0) {
    kill(id_, SIGKILL);
    waitpid(id_, nullptr, 0);
  }
  close_input();
  close_output();
}

void Process::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = ::write(input_, bytes.data(), bytes.size());
    if (count < 0) return;  // The child need not read all of it.
    bytes.remove_prefix(static_cast<std::size_t>(count));
  }
}

std::string Process::read() const {
  pollfd waited{.fd = output_, .events = POLLIN};
  if (poll(&waited, 1, patience_ms) != 1) throw std::runtime_error("no output; " + errors());
  std::array<char, 65536> buffer;
  const ssize_t count = ::read(output_, buffer.data(), buffer.size());
  return {buffer.data(), count > 0 ? static_cast<std::size_t>(count) : 0};
}

void Process::close_input() {
  if (input_ < 0) return;
  shutdown(input_, SHUT_WR);
  close(std::exchange(input_, -1));
}

void Process::close_output() {
  if (output_ >= 0) close(std::exchange(output_, -1));
}

int Process::wait() {
  int status = 0;
  for (int waited_ms = 0; waitpid(id_, &status, WNOHANG) == 0; ++waited_ms) {
    if (waited_ms == patience_ms) throw std::runtime_error("the process did not exit");
    usleep(1000);
  }
  id_ = 0;
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

std::size_t Process::status(const std::string& name) const {
  std::ifstream file("/proc/" + std::to_string(id_) + "/status");
  std::size_t value = 0;
  for (std::string word; file >> word;) {
    if (word == name + ":") file >> value;
  }
  return value;
}

Outcome run(std::vector<std::string> arguments, std::string_view input, Wiring wiring) {
  Process process(std::move(arguments), wiring);
  process.write(input);
  if (wiring != Wiring::terminal) process.close_input();
  Outcome outcome;
  for (std::string bytes; !(bytes = process.read()).empty();) outcome.output += bytes;
  outcome.status = process.wait();
  outcome.errors = process.errors();
  return outcome;
}

}  // namespace inferex::testing
