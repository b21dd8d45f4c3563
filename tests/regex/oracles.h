// Slow or foreign judges of what a regex means, and the regexes and lines to try them on.
#pragma once

#include <cstddef>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "engine/regex/regex.h"

namespace inferex::test {

using Lines = std::vector<std::string>;

/// Every line of at most that many characters, shortest first.
Lines all_lines(std::u32string_view alphabet, std::size_t max_length);

/// Every tree of at most that many nodes, over `a`, `b`, `\b` and all operators.
std::vector<Regex> all_trees(std::size_t max_nodes);

/// The characters that random trees tell apart.
inline constexpr std::u32string_view tree_alphabet = U"ab1-é";

enum class Operators { plain, with_boundary, all };
Regex random_tree(std::mt19937& random, int depth, Operators operators);

/// The tree in the boolean notation, fully bracketed.
std::string show(const Regex& regex);

/// The lines that match, by the definition of each operator. They must be under 32 characters.
Lines matched_by_definition(const Regex& regex, const Lines& lines);

/// The lines that the product's Matcher takes.
Lines matched_by_automaton(const Regex& regex, const Lines& lines);

/// The lines that the first match of a PCRE2 search covers whole. Throws if it does not compile.
Lines matched_by_pcre2(const std::string& pattern, const Lines& lines);

}  // namespace inferex::test
