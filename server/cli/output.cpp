#include "server/cli/output.h"

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "engine/text/errors.h"
#include "protocol/printable.h"

namespace inferex::server {

void print_output(const std::string& line) {
  const std::string text = line + '\n';
  if (std::fwrite(text.data(), 1, text.size(), stdout) < text.size() || std::fflush(stdout) != 0) {
    throw InputError(std::string("cannot write the output: ") + std::strerror(errno));
  }
}

void print_aside(const std::string& line) {
  std::fputs((protocol::printable(line) + '\n').c_str(), stderr);
  std::fflush(stderr);
}

void print_note(std::string_view note) { print_aside("inferex: " + std::string(note)); }

}  // namespace inferex::server
