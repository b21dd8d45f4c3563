#include "engine/formats/variant.h"

#include <tsl/robin_set.h>

#include <algorithm>
#include <memory>
#include <mutex>
#include <string>

#include "engine/formats/tables.h"
#include "engine/regex/parse.h"
#include "engine/regex/properties.h"

namespace inferex::formats {
namespace {

using Kind = Regex::Kind;

std::uint32_t row_of(const Regex& reference) { return std::stoul(std::string(reference.name())); }

Regex fill_in(const Regex& regex, const std::function<Regex(std::size_t)>& fill) {
  if (!regex.holds(Kind::capture)) return regex;
  if (regex.kind() == Kind::capture) return fill(row_of(regex));
  return map_children(regex, [&](const Regex& child) { return fill_in(child, fill); });
}

}  // namespace

const ParsedVariant& ParsedVariant::of(const Format& format, std::size_t variant) {
  struct Slot {
    std::once_flag once;
    std::unique_ptr<const ParsedVariant> parsed;
  };
  static std::vector<Slot> slots(tables::pattern_count);
  const std::size_t index = tables::rows[format.index()].variants.start + variant;
  Slot& slot = slots[index];
  std::call_once(slot.once, [&] {
    slot.parsed.reset(new ParsedVariant(tables::text(tables::patterns[index].text)));
  });
  return *slot.parsed;
}

ParsedVariant::ParsedVariant(std::string_view pattern)
    : tree_(parse_regex(pattern)), start_(compile(tree_, add({Step::Op::accept}), true)) {}

std::uint32_t ParsedVariant::add(Step step) {
  steps_.push_back(step);
  return steps_.size() - 1;
}

std::uint32_t ParsedVariant::compile(const Regex& regex, std::uint32_t next, bool outermost) {
  using Op = Step::Op;
  const auto choice = [&](std::size_t count, const auto& way) {
    std::uint32_t entry = way(--count);
    while (count > 0) entry = add({Op::fork, way(--count), entry});
    return entry;
  };
  const auto children = regex.children();
  switch (regex.kind()) {
    case Kind::literal:
      for (auto c = regex.text().size(); c-- > 0;)
        next = add({Op::character, next, regex.text()[c]});
      return next;
    case Kind::set:
      return add({Op::set, next, 0, &regex.members()});
    case Kind::concat:
      for (auto i = children.size(); i-- > 0;) next = compile(children[i], next, outermost);
      return next;
    case Kind::either:
      return choice(children.size(),
                    [&](std::size_t i) { return compile(children[i], next, outermost); });
    case Kind::repeat: {
      const std::uint32_t exit = next;
      if (regex.max() == Regex::unbounded) {
        next = add({Op::fork, 0, exit});
        const std::uint32_t body = compile(regex.body(), next, outermost);
        steps_[next].next = body;
      } else {
        for (auto count = regex.min(); count < regex.max(); ++count) {
          next = add({Op::fork, compile(regex.body(), next, outermost), exit});
        }
      }
      for (auto count = regex.min(); count > 0; --count) {
        next = compile(regex.body(), next, outermost);
      }
      return next;
    }
    case Kind::capture: {
      const std::uint32_t row = row_of(regex);
      if (outermost) {
        if (std::ranges::count(references_, row) == 0) references_.push_back(row);
        next = add({Op::close, next, row});
      }
      const std::uint32_t entry = choice(tables::rows[row].variants.size, [&](std::size_t i) {
        return compile(of(catalogue()[row], i).tree_, next, false);
      });
      return outermost ? add({Op::open, entry, row}) : entry;
    }
    default:
      return next;
  }
}

bool ParsedVariant::divide(std::u32string_view value, Taken& taken) const {
  struct Place {
    std::uint32_t step, position, marks;
  };
  std::vector<Place> pending{{start_, 0, 0}};
  std::vector<Place> marks;  // where each reference opened and closed
  tsl::robin_set<std::uint64_t> tried;
  while (!pending.empty()) {
    auto [at, position, mark_count] = pending.back();
    pending.pop_back();
    marks.resize(mark_count);
    for (bool alive = true; alive; at = steps_[at].next) {
      const Step& step = steps_[at];
      switch (step.op) {
        case Step::Op::character:
          alive = position < value.size() && value[position] == step.operand;
          ++position;
          break;
        case Step::Op::set:
          alive = position < value.size() && step.members->contains(value[position]);
          ++position;
          break;
        case Step::Op::fork:
          alive = tried.insert(at * (value.size() + 1) + position).second;
          if (alive) {
            pending.push_back({step.operand, position, static_cast<std::uint32_t>(marks.size())});
          }
          break;
        case Step::Op::open:
        case Step::Op::close:
          marks.push_back({at, position});
          break;
        case Step::Op::accept:
          alive = position == value.size();
          if (!alive) break;
          for (std::size_t i = 0; i < marks.size(); i += 2) {
            taken[steps_[marks[i].step].operand].push_back(
                value.substr(marks[i].position, marks[i + 1].position - marks[i].position));
          }
          return true;
      }
    }
  }
  return false;
}

Regex ParsedVariant::filled(const std::function<Regex(std::size_t)>& fill) const {
  return fill_in(tree_, fill);
}

}  // namespace inferex::formats
