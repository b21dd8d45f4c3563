#pragma once

#include <cstddef>
#include <cstdio>
#include <string>

namespace inferex::tasks {

/// The figures of one suite, as a row of a Markdown table.
struct Score {
  /// A first answer stated at this probability or more counts as sure.
  static constexpr double sure_from = 0.7;

  int tasks = 0;
  int first = 0;
  int five = 0;
  int sure = 0;
  int sure_right = 0;

  /// `rank` counts from 1, and is 0 if no candidate is right.
  void add(std::size_t rank, double stated) {
    ++tasks;
    first += rank == 1 ? 1 : 0;
    five += rank > 0 ? 1 : 0;
    sure += stated >= sure_from ? 1 : 0;
    sure_right += stated >= sure_from && rank == 1 ? 1 : 0;
  }

  static double percent(int part, int whole) { return whole == 0 ? 0 : 100.0 * part / whole; }

  static void print_heading(std::FILE* out) {
    std::fputs(
        "| Suite | Tasks | First | Among five | Stated at 70% | Right of those |\n"
        "|---|--:|--:|--:|--:|--:|\n",
        out);
  }

  void print(const std::string& name, std::FILE* out) const {
    std::fprintf(out, "| %s | %d | %.1f | %.1f | %.1f | %.1f |\n", name.c_str(), tasks,
                 percent(first, tasks), percent(five, tasks), percent(sure, tasks),
                 percent(sure_right, sure));
  }
};

}  // namespace inferex::tasks
