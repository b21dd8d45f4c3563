#include "engine/model/grammar/recognise.h"

#include <algorithm>

#include "engine/regex/offsets.h"
#include "engine/regex/properties.h"

namespace inferex::model {

Regex ClassRun::regex() const {
  if (lead == members) return Regex::repeat(Regex::set(members), min, max);
  const std::uint32_t most = max == Regex::unbounded ? max : max - 1;
  return Regex::concat(
      {Regex::set(lead), Regex::repeat(Regex::set(members), std::max(min, 1U) - 1, most)});
}

std::optional<ClassRun> as_class_run(const Regex& regex) {
  const auto factors = factors_of(regex);
  if (factors.empty() || factors.size() > 2) return std::nullopt;
  const Regex& last = factors.back();
  const bool repeats = last.kind() == Regex::Kind::repeat;
  const std::optional<CharSet> members = as_class(repeats ? last.body() : last);
  if (!members) return std::nullopt;
  ClassRun run{*members, *members, repeats ? last.min() : 1, repeats ? last.max() : 1};
  if (factors.size() == 1) return run;
  if (factors[0].kind() != Regex::Kind::set || !repeats) return std::nullopt;
  return ClassRun{factors[0].members(), *members, run.min + 1, add_counts(run.max, 1)};
}

Regex Separated::regex() const {
  const Regex tail = Regex::repeat(Regex::concat({separator, item}), min, max);
  return separator_leads ? tail : Regex::concat({item, tail});
}

std::optional<Separated> as_separated(const Regex& regex) {
  const auto factors = factors_of(regex);
  if (factors.empty()) return std::nullopt;
  const Regex& tail = factors.back();
  if (tail.kind() != Regex::Kind::repeat || tail.max() == 1 ||
      tail.body().kind() != Regex::Kind::concat) {
    return std::nullopt;
  }
  const auto turn = tail.body().children();
  const bool leads = factors.size() == 1;
  if (turn[0].kind() != Regex::Kind::literal ||
      (!leads && !std::ranges::equal(factors.first(factors.size() - 1), turn.subspan(1)))) {
    return std::nullopt;
  }
  return Separated{Regex::concat({turn.begin() + 1, turn.end()}), turn[0], leads, tail.min(),
                   tail.max()};
}

std::optional<std::vector<std::vector<Value>>> columns_of(std::span<const Regex> factors,
                                                          Values values) {
  std::vector<std::vector<Value>> columns(factors.size());
  for (Value rest : values) {
    const auto pieces = split(factors, rest.text());
    if (!pieces) return std::nullopt;
    for (std::size_t i = 0; i < factors.size(); ++i) {
      const auto size = static_cast<Position>((*pieces)[i].size());
      columns[i].push_back(rest.first(size));
      rest = rest.from(size);
    }
  }
  return columns;
}

}  // namespace inferex::model
