#include "tools/train_costs/lesson.h"

#include <algorithm>
#include <stdexcept>

#include "engine/model/columns/atoms.h"
#include "engine/text/utf8.h"

namespace inferex::train_costs {
namespace {

using Kind = Regex::Kind;
using namespace model;

constexpr std::size_t most_tests = 20;
constexpr std::size_t most_shown = 12;
/// Samples longer than this are probed only if they come first.
constexpr std::size_t longest_probed = 40;

constexpr std::size_t long_run = 10;
/// A shorter word that all the tests share may still vary, as `Jun` does.
constexpr std::uint32_t longest_date_word = 3;

template <typename Item>
void shuffle(std::vector<Item>& items, Random& random) {
  for (std::size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[random() % i]);
}

Lines decoded(const tasks::Strings& lines, Random& random) {
  Lines all(lines.size());
  std::ranges::transform(lines, all.begin(),
                         [](const std::string& line) { return decode_utf8(line); });
  shuffle(all, random);
  all.resize(std::min(all.size(), most_tests));
  return all;
}

/// A random match, with its counts mostly at their bounds.
std::u32string generated(const Regex& regex, Random& random) {
  std::u32string text(regex.text());
  if (regex.kind() == Kind::set) {
    const CharSet printable = regex.members() & CharSet::range(' ', '~');
    if (printable.empty()) return {regex.members().ranges().front().first};
    const auto [first, last] = printable.ranges()[random() % printable.ranges().size()];
    text += static_cast<char32_t>(first + random() % (last - first + 1));
  } else if (regex.kind() == Kind::either) {
    text = generated(regex.children()[random() % regex.children().size()], random);
  } else if (regex.kind() == Kind::repeat) {
    const std::uint32_t most =
        std::min(regex.max(), regex.min() + (regex.body().children().empty() ? 8 : 2));
    const std::array<std::size_t, 3> counts{regex.min(), most,
                                            regex.min() + random() % (most - regex.min() + 1)};
    for (auto turns = counts[random() % counts.size()]; turns > 0; --turns)
      text += generated(regex.body(), random);
  } else {
    for (const Regex& child : regex.children()) text += generated(child, random);
  }
  return text;
}

/// What a character is replaced with: others of its kind and of other kinds, more, and nothing.
Lines replacements(char32_t c, bool ends_token) {
  const Atoms atom = atom_of(c);
  if (!any_of(atom, atom::alnum)) return {U"", {c, c}, c == U'-' ? U"_" : U"-"};
  const bool is_digit = atom == atom::digit;
  const char32_t sibling = is_digit                    ? U'0' + (c - U'0' + 1) % 10
                           : any_of(atom, atom::upper) ? U'Q'
                                                       : U'q';
  Lines all{{sibling}, is_digit ? U"x" : U"7", any_of(atom, atom::upper) ? U"q" : U"Q"};
  if (!ends_token) return all;
  all.insert(all.end(), {U"",
                         {c, c},
                         {c, c, c, c},
                         std::u32string(long_run, c),
                         std::u32string(2 * long_run, c),
                         {c, U'?', c},
                         {c, U'.', c}});
  if (!is_digit) all.insert(all.end(), {{c, U' ', c}, {c, U'-', c}, {c, U'_', c}});
  return all;
}

/// A task that gives only its answer gets tests from it.
void invent_tests(Lesson& lesson, const Regex& answer, Random& random) {
  for (std::size_t i = 0; i < most_tests; ++i) lesson.accept.push_back(generated(answer, random));
  for (std::size_t i = 0; i < 8 * most_tests && lesson.reject.size() < 2 * most_tests; ++i) {
    std::u32string line = lesson.accept[i % most_tests];
    if (line.empty()) continue;
    const std::size_t at = random() % line.size();
    const Lines options = replacements(line[at], true);
    if (!lesson.wants(line.replace(at, 1, options[random() % options.size()])))
      lesson.reject.push_back(line);
  }
}

/// The same lesson, showing the first `count` of the lines and keeping the others as tests.
Lesson showing(Lesson lesson, const Lines& lines, std::size_t count, float share) {
  const auto end = lines.begin() + static_cast<std::ptrdiff_t>(std::min(count, lines.size()));
  lesson.problem.examples.assign(lines.begin(), end);
  lesson.accept.assign(end, lines.end());
  std::ranges::sort(lesson.problem.examples);
  lesson.weight *= share;
  return lesson;
}

std::size_t written_size(const Regex& regex) {
  std::size_t size = regex.text().size();
  if (regex.kind() == Kind::set) {
    const CharSet members = regex.members().contains(U'№') ? ~regex.members() : regex.members();
    const bool has_word = members.includes(chars::word());
    const CharSet listed = (has_word ? members - chars::word() : members) & chars::ascii();
    for (const auto [first, last] : listed.ranges())
      size += std::min<std::size_t>(last - first + 1, 3);
    return members == chars::digit() || members == chars::word() || members == chars::space()
               ? 2
               : size + (has_word ? 4 : 2);
  }
  for (const Regex& child : regex.children()) size += written_size(child);
  if (regex.kind() == Kind::either || regex.kind() == Kind::both)
    size += 3 + regex.children().size();
  if (regex.kind() == Kind::repeat) size += regex.body().children().empty() ? 2 : 6;
  return size;
}

}  // namespace

bool Lesson::wants(std::u32string_view line) const {
  try {
    return answer->matches(encode_utf8(line));
  } catch (const std::runtime_error&) {
    return false;
  }
}

std::vector<Probe> Lesson::probes() const {
  std::vector<Probe> all;
  const Lines& samples = problem.examples;
  for (const std::size_t sample : {std::size_t{0}, samples.size() - 1}) {
    const std::u32string& line = samples[sample];
    if (!all.empty() && (sample == 0 || line.size() > longest_probed)) break;
    for (std::uint32_t start = 0, end = 0; start < line.size(); start = end) {
      const Atoms kind = kind_of(atom_of(line[start]));
      while (end < line.size() && any_of(atom_of(line[end]), kind)) ++end;
      if (!answer) {
        // Only damage that is plainly damage can be judged.
        const auto holds_token = [&](const std::u32string& other) {
          return other.find(line.substr(start, end - start)) != other.npos;
        };
        all.push_back({sample, end - 1,
                       kind == atom::digit    ? U"x"
                       : kind == atom::letter ? U"?"
                                              : U"0",
                       false});
        if (kind == atom::letter && end - start > longest_date_word &&
            std::ranges::all_of(accept, holds_token))
          all.push_back({sample, end - 1, U"Qq", false});
        continue;
      }
      for (std::uint32_t at = start; at < end; at = std::max(at + 1, end - 1)) {
        for (const std::u32string& replacement : replacements(line[at], at + 1 == end)) {
          all.push_back({sample, at, replacement,
                         wants(std::u32string(line).replace(at, 1, replacement)),
                         !any_of(kind, atom::alnum)});
        }
      }
    }
  }
  return all;
}

float Lesson::fault(std::size_t missed, std::size_t leaked) const {
  constexpr float for_being_wrong = 3.5;
  constexpr float per_line = 0.4F;
  const bool is_right = leaked == 0 && 10 * missed <= (task->accept.empty() ? 0 : accept.size());
  return (is_right ? 0 : for_being_wrong) + per_line * static_cast<float>(missed + leaked);
}

void add_lessons(const tasks::Task& task, float weight, Random& random,
                 std::vector<Lesson>& lessons) {
  Lesson lesson{&task, task.problem(), decoded(task.accept, random), decoded(task.reject, random),
                weight};
  try {
    if (!task.answer_text.empty())
      lesson.answer = std::make_shared<Pcre>("^(?:" + task.answer_text + ")\\z");
  } catch (const std::runtime_error&) {
    lesson.answer = nullptr;
  }
  const auto is_wanted = [&](const std::u32string& line) { return lesson.wants(line); };
  if (lesson.answer && !std::ranges::all_of(lesson.problem.examples, is_wanted))
    lesson.answer = nullptr;
  if (task.examples.empty() || (task.accept.empty() && !(lesson.answer && task.answer))) return;
  if (task.accept.empty() && task.answer) invent_tests(lesson, *task.answer, random);
  lessons.push_back(lesson);

  constexpr float variant_share = 0.4F;
  Lines lines = lesson.problem.examples;
  shuffle(lines, random);
  const std::size_t own = lines.size();
  lines.insert(lines.end(), lesson.accept.begin(), lesson.accept.end());
  Lesson replying = lesson;
  replying.weight *= variant_share;
  replying.reply = lesson.answer && (task.accept.empty() || random() % 2 == 0)
                       ? Lesson::Reply::answers_questions
                       : Lesson::Reply::marks_a_negative;
  if (lesson.answer) lessons.push_back(replying);
  if (task.accept.empty()) return;
  switch (random() % 4) {
    case 0:
      if (own > 1)
        lessons.push_back(showing(lesson, lines, 1 + random() % std::min<std::size_t>(own - 1, 3),
                                  variant_share));
      break;
    case 1:
      lessons.push_back(showing(
          lesson, lines, std::min(most_shown, own + lesson.accept.size() * 2 / 3), variant_share));
      break;
    default:
      shuffle(lines, random);
      lessons.push_back(showing(lesson, lines, own, variant_share));
  }
}

float fault_of_length(const Regex& regex) {
  constexpr float per_character = 0.025F;
  return per_character * static_cast<float>(written_size(regex));
}

}  // namespace inferex::train_costs
