#include "engine/extract/shapes.h"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "engine/extract/path.h"
#include "engine/regex/normal_form.h"
#include "engine/regex/properties.h"

namespace inferex::extraction {
namespace {

/// Which characters run together, and how a run is written.
struct Grain {
  Kinds joined;
  float cost;
  bool counts = false;
  /// A first word that all the texts share stays as it is.
  bool keeps_stem = false;
};

constexpr auto grains = std::to_array<Grain>({
    {.joined = kind::letter, .cost = 1.7F},
    {.joined = kind::letter, .cost = 2.2F, .counts = true},
    {.joined = kind::letter, .cost = 2.1F, .keeps_stem = true},
    {.joined = kind::word, .cost = 2.3F},
    {.joined = kind::word, .cost = 2.6F, .keeps_stem = true},
    {.joined = kind::visible, .cost = 2.3F},
});

constexpr std::size_t max_runs = 24;
constexpr std::size_t max_skeletons = 4;
constexpr float suffix_cost = 1.65F;
constexpr float run_cost = 0.05F;
constexpr float skeleton_cost = 2.5F;

using Runs = std::vector<std::u32string_view>;

/// What a character runs together with. Punctuation stands alone, as itself.
char32_t label_of(char32_t c, const Grain& grain) {
  const Kinds its = kind_of(c);
  if ((its & grain.joined) != 0) return 'a';
  if (its == kind::unspaced) return 'u';
  return its == kind::digit ? '0' : its == kind::space ? ' ' : c;
}

/// The skeleton and the runs.
std::pair<std::u32string, Runs> cut(std::u32string_view text, const Grain& grain) {
  std::pair<std::u32string, Runs> result;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end) {
    const char32_t label = label_of(text[start], grain);
    const bool is_run = std::u32string_view(U"au0 ").find(label) != std::u32string_view::npos;
    for (++end; is_run && end < text.size() && label_of(text[end], grain) == label;) ++end;
    result.first += label;
    result.second.push_back(text.substr(start, end - start));
  }
  return result;
}

Regex regex_of_runs(const Runs& runs, char32_t label, const Grain& grain) {
  Kinds kinds = 0;
  Bounds sizes{Regex::unbounded, 0};
  bool are_capitalised = true;
  for (const std::u32string_view run : runs) {
    for (std::size_t i = 0; i < run.size(); ++i) {
      kinds |= kind_of(run[i]);
      are_capitalised &= run.size() > 1 && kind_of(run[i]) == (i == 0 ? kind::upper : kind::lower);
    }
    sizes = {std::min<std::uint32_t>(sizes.min, run.size()),
             std::max<std::uint32_t>(sizes.max, run.size())};
  }
  if (label == ' ' ? sizes.max == 1 : label != 'a' && label != '0' && label != 'u')
    return Regex::literal(runs[0]);
  const auto run_of = [](Kinds members) {
    return Regex::repeat(Regex::set(members_of(members)), 1, Regex::unbounded);
  };
  if (label == 'a' && grain.joined == kind::visible) return run_of(kind::visible);
  if (label == 'a' && grain.joined == kind::word && kinds != kind::digit)
    return run_of(kinds | (kind::word & ~kind::foreign));
  if (are_capitalised) return Regex::concat({Regex::set(chars::upper()), run_of(kind::lower)});
  if (!grain.counts || (kinds != kind::digit && kinds != kind::upper)) return run_of(kinds);
  return Regex::repeat(Regex::set(members_of(kinds)), sizes.min, sizes.max);
}

/// `columns` holds, for each place of the skeleton, what each text has there.
Regex regex_of_skeleton(std::u32string_view skeleton, const std::vector<Runs>& columns,
                        const Grain& grain) {
  std::vector<Regex> parts;
  const std::size_t stem =
      grain.keeps_stem ? skeleton.find_first_of(U"a0") : std::u32string_view::npos;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const Runs& runs = columns[i];
    const bool is_stem = i == stem && (kind_of(runs[0][0]) & kind::letter) != 0 &&
                         columns.size() > 1 &&
                         std::ranges::count(runs, runs[0]) == std::ssize(runs);
    parts.push_back(is_stem ? Regex::literal(runs[0]) : regex_of_runs(runs, skeleton[i], grain));
  }
  return Regex::concat(std::move(parts));
}

}  // namespace

std::vector<Shape> shapes_of(std::span<const std::u32string> texts) {
  std::vector<Shape> shapes;
  for (const Grain& grain : grains) {
    // A skeleton comes before those that only start it, as a search takes the first that fits.
    std::map<std::u32string, std::vector<Runs>, std::greater<>> skeletons;
    std::size_t longest = 0;
    for (const std::u32string& text : texts) {
      const auto [skeleton, runs] = cut(text, grain);
      longest = std::max(longest, runs.size());
      std::vector<Runs>& columns = skeletons[skeleton];
      columns.resize(runs.size());
      for (std::size_t i = 0; i < runs.size(); ++i) columns[i].push_back(runs[i]);
    }
    if (longest == 1 || longest > max_runs || skeletons.size() > max_skeletons) continue;
    std::vector<Regex> branches;
    branches.reserve(skeletons.size());
    for (const auto& [skeleton, columns] : skeletons)
      branches.push_back(regex_of_skeleton(skeleton, columns, grain));
    shapes.push_back({normal_form(Regex::either(std::move(branches))),
                      grain.cost + run_cost * static_cast<float>(longest) +
                          skeleton_cost * static_cast<float>(skeletons.size() - 1)});
  }
  // A last word that they share, as in `libc:amd64` or `plan.pdf`.
  const std::size_t mark = texts[0].find_last_of(U":.@/");
  const std::u32string suffix = mark == std::u32string::npos ? U"" : texts[0].substr(mark);
  const auto has_suffix = [&](const std::u32string& text) {
    return text.size() > suffix.size() && text.ends_with(suffix);
  };
  if (suffix.size() > 1 && (kind_of(suffix[1]) & kind::letter) != 0 &&
      std::ranges::all_of(texts, has_suffix)) {
    const Regex name =
        Regex::repeat(Regex::set(chars::word() | CharSet::of(U"+.-")), 1, Regex::unbounded);
    shapes.push_back({Regex::concat({name, Regex::literal(suffix)}), suffix_cost});
  }
  return shapes;
}

}  // namespace inferex::extraction
