#include "engine/source/run.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "engine/pcre/pcre.h"
#include "engine/source/features.h"
#include "engine/source/pcre_text.h"
#include "engine/text/cancellation.h"
#include "engine/text/unicode.h"
#include "engine/text/utf8.h"

namespace inferex::source {
namespace {

constexpr std::uint32_t usual_steps = 1'000'000;
/// For each byte of a line, besides one for each character of the regex. A line that needs more
/// tries again with `growth` times as many, and draws on the spare steps that all lines share.
constexpr std::uint64_t free_steps = 200;
constexpr std::uint64_t growth = 4;
/// The spare steps are those of so many lines at their limit. Without them, the free ones shrink.
constexpr std::int64_t spare_lines = 2;
constexpr std::uint64_t shrinking = 10;
/// A step that passes over text costs about as much as one step for this many characters.
constexpr std::uint64_t scanned_per_step = 25;
constexpr std::uint64_t short_line = 16;
/// The alphabet grows by this many code points at a time, so that few lines need a new pattern.
constexpr char32_t alphabet_block = 0x400;

bool is_ascii(std::string_view line) {
  return std::ranges::all_of(line, [](char c) { return static_cast<unsigned char>(c) < 0x80; });
}

}  // namespace

class Runner::Program {
 public:
  Program(const Source& source, Extent extent) : source_(source), extent_(extent) {
    compiled(Callouts::none);
  }

  bool matches(std::string_view line) {
    load(line);
    return search(compiled(Callouts::none));
  }

  std::optional<Match> match(std::string_view line) {
    if (!matches(line)) return std::nullopt;
    Match match = last_match(compiled(Callouts::none));
    bool is_lazy = false;
    if (!features::takes_longest.has(source_.dialect)) return match;
    walk(source_.root, [&](const Node& node) { is_lazy |= node.greed == Greed::lazy; });
    if (extent_ == Extent::whole || is_lazy) return match;
    Compiled& longer = compiled(Callouts::at_end);
    Pcre::Span best = compiled(Callouts::none).pcre.span().value_or(Pcre::Span{});
    const std::size_t first_end = best.end;
    if (first_end == subject_.size()) return match;
    // One search fails every match to learn the longest, and another stops at that.
    longer.pcre.on_callout([&](const Pcre::Callout& at) {
      if (at.taken.start == best.start) best.end = std::max(best.end, at.taken.end);
      return best.end == subject_.size();
    });
    if (search(longer)) return last_match(longer);
    longer.pcre.on_callout([&best](const Pcre::Callout& at) {
      return at.taken.start == best.start && at.taken.end == best.end;
    });
    if (best.end > first_end && search(longer)) match = last_match(longer);
    return match;
  }

  Stop stop(std::string_view line) {
    load(line);
    Compiled& traced = compiled(Callouts::at_parts);
    Pcre::Span best{};
    std::vector<const Node*> tried;
    traced.pcre.on_callout([&](const Pcre::Callout& at) {
      const Pcre::Span taken{std::min(at.taken.start, at.taken.end), at.taken.end};
      if (tried.empty() || taken.end - taken.start > best.end - best.start) {
        best = taken;
        tried.clear();
      }
      if (taken.start != best.start || taken.end != best.end) return true;
      const Node* part = traced.text.parts[at.pattern_position];
      if (std::ranges::find(tried, part) == tried.end()) tried.push_back(part);
      return true;
    });
    // A callout costs about ten steps.
    constexpr std::uint32_t callout_cost = 10;
    search(traced, callout_cost);
    // Repeats try one more turn first, so the last part is the one that had to match. If it opens a
    // branch, all the branches failed.
    const Node* expected = tried.empty() ? &source_.root : tried.back();
    for (const Node* part : tried) {
      if (part != nullptr && expected != nullptr && part->kind == Kind::alternation &&
          part->span.start <= expected->span.start && expected->span.end <= part->span.end)
        expected = part;
    }
    return {span_of(best), expected};
  }

  bool is_slow(std::string_view line) try {
    load(line);
    Compiled& plodding = compiled(Callouts::at_end);
    plodding.pcre.on_callout([](const Pcre::Callout&) { return true; });
    attempt(plodding, steps_, false);
    return false;
  } catch (const LimitError&) {
    return true;
  }

  void limit_steps(std::uint32_t steps) {
    steps_ = steps;
    spare_steps_ = spare_lines * steps;
  }

 private:
  struct Compiled {
    PcreText text;
    Pcre pcre;
  };

  Compiled& compiled(Callouts callouts) {
    std::optional<Compiled>& slot = compiled_[static_cast<std::size_t>(callouts)];
    if (slot) return *slot;
    PcreText text = pcre_text(source_, extent_, alphabet_, callouts);
    // A repeat that gives nothing back takes no steps, and so would escape the limit.
    const std::uint32_t options = PCRE2_DUPNAMES | PCRE2_NO_AUTO_POSSESS |
                                  (callouts == Callouts::none ? 0 : PCRE2_NO_START_OPTIMIZE);
    try {
      Pcre pcre(text.pattern, options);
      return slot.emplace(Compiled{std::move(text), std::move(pcre)});
    } catch (const InputError& error) {
      throw InputError(std::string("the regex cannot be run here; ") + error.what());
    }
  }

  void load(std::string_view line) {
    CancellationScope::poll();
    subject_ = line;
    places_.clear();
    if (is_ascii(line)) return;
    recoded_.clear();
    std::uint32_t place = 0;
    const auto add = [&](char32_t c, char32_t shift) {
      if (!alphabet_.contains(c)) {
        alphabet_ = alphabet_ | CharSet::range(c & ~(alphabet_block - 1), c | (alphabet_block - 1));
        for (auto& slot : compiled_) slot.reset();
      }
      append_utf8(recoded_, c + shift);
      places_.resize(recoded_.size(), place);
    };
    for (; !line.empty(); ++place) {
      const char32_t c = take_character(line);
      const bool splits = is_astral(c) && source_.reads_units();
      if (splits) add(high_surrogate(c), unit_shift);
      add(splits ? low_surrogate(c) : c, splits ? unit_shift : 0);
    }
    places_.push_back(place);
    subject_ = recoded_;
  }

  /// PCRE2 does not say how many steps it took, so only the attempts that run out are charged.
  bool search(Compiled& program, std::uint64_t step_cost = 1) {
    std::uint64_t allowed = (subject_.size() + 1) * (free_steps + source_.text.size()) * step_cost /
                            (spare_steps_ > 0 ? 1 : shrinking);
    for (;; allowed *= growth) try {
        allowed = std::min<std::uint64_t>(allowed, spare_steps_ > 0 ? steps_ : steps_ / shrinking);
        return attempt(program, allowed / step_cost, true);
      } catch (const LimitError&) {
        spare_steps_ -= static_cast<std::int64_t>(allowed);
        if (allowed == steps_ || spare_steps_ <= 0) throw;
      }
  }

  bool attempt(Compiled& program, std::uint64_t allowed, bool may_use_jit) const {
    const std::uint64_t size = subject_.size() + 1;
    if (program.text.scans) allowed = std::min(allowed, allowed * scanned_per_step / size);
    if (program.text.has_verbs) allowed /= size;
    // Machine code counts all the turns of a repeat as one step, so it gets few, and the
    // interpreter takes over if they run out.
    if (may_use_jit && size > short_line) try {
        program.pcre.limit_steps(static_cast<std::uint32_t>(allowed * short_line / size));
        return program.pcre.matches(subject_);
      } catch (const LimitError&) {
        may_use_jit = false;
      }
    program.pcre.limit_steps(static_cast<std::uint32_t>(allowed));
    return program.pcre.matches(subject_, 0, may_use_jit ? 0 : PCRE2_NO_JIT);
  }

  [[nodiscard]] Span span_of(Pcre::Span bytes) const {
    const auto place = [&](std::size_t byte) {
      return places_.empty() ? static_cast<std::uint32_t>(byte) : places_[byte];
    };
    return {place(std::min(bytes.start, bytes.end)), place(bytes.end)};
  }

  [[nodiscard]] Match last_match(const Compiled& program) const {
    const Pcre& pcre = program.pcre;
    Pcre::Span all = pcre.span().value_or(Pcre::Span{});
    if (program.text.match_end != 0) all.end = pcre.span(program.text.match_end).value_or(all).end;
    Match match{span_of(all), std::vector<std::optional<Span>>(source_.group_names.size())};
    for (const auto& [node, group, turn] : program.text.captures) {
      const auto taken = pcre.span(group);
      const auto within = turn == 0 ? taken : pcre.span(turn);
      if (taken && within && within->start <= taken->start)
        match.groups[node->number - 1] = span_of(*taken);
    }
    return match;
  }

  const Source& source_;
  Extent extent_;
  std::uint32_t steps_ = usual_steps;
  std::int64_t spare_steps_ = spare_lines * usual_steps;
  CharSet alphabet_ = chars::ascii();
  std::array<std::optional<Compiled>, 3> compiled_;
  std::string_view subject_;
  std::string recoded_;
  /// The code point of the line that each byte of the subject is in. Empty if they are the same.
  std::vector<std::uint32_t> places_;
};

Runner::Runner(const Source& source, Extent extent)
    : program_(std::make_unique<Program>(source, extent)) {}
Runner::Runner(Runner&&) noexcept = default;
Runner& Runner::operator=(Runner&&) noexcept = default;
Runner::~Runner() = default;

bool Runner::matches(std::string_view line) { return program_->matches(line); }
std::optional<Match> Runner::match(std::string_view line) { return program_->match(line); }
Stop Runner::stop(std::string_view line) { return program_->stop(line); }
bool Runner::is_slow(std::string_view line) { return program_->is_slow(line); }
void Runner::limit_steps(std::uint32_t steps) { program_->limit_steps(steps); }

}  // namespace inferex::source
