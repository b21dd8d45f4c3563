#pragma once

#include <string>
#include <string_view>

namespace inferex::server {

enum ExitStatus { found_regex = 0, no_regex = 1, bad_input = 2 };

/// Writes the text and a line feed on standard output, as they are. Throws InputError.
void print_output(const std::string& line);

/// Writes one line on standard error, with control characters escaped.
void print_aside(const std::string& line);

/// The same, after the program's name.
void print_note(std::string_view note);

}  // namespace inferex::server
