// Runs one value pattern under all the right contexts at once, from the sites of any left context.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/automata/matcher.h"
#include "engine/extract/contexts.h"
#include "engine/extract/values.h"

namespace inferex::extraction {

/// An index into `Ground::spans`.
using SpanId = std::uint32_t;
/// A bit for each right context.
using Rights = std::uint32_t;
inline constexpr std::size_t max_rights = 32;

/// Spreads the bits, so that sums of these tell sets apart.
[[nodiscard]] constexpr std::uint64_t mixed(std::uint64_t x) {
  x = (x + 0x9E3779B97F4A7C15) * 0xBF58476D1CE4E5B9;
  x = (x ^ (x >> 29)) * 0x94D049BB133111EB;
  return x ^ (x >> 32);
}

/// What the scanners of one sample share.
struct Ground {
  Ground(const Sample& lines, std::span<const Context> rights);

  /// Whether a value needs a boundary on that side, where it has no context.
  [[nodiscard]] bool needs_guard(const ValuePattern& value, Side side) const;

  struct Spot {
    /// The right contexts that hold here, and those that hold from here to the next space.
    Rights rights = 1;
    Rights in_token = 0;
    /// Into `origins`, or 0.
    std::uint32_t origin = 0;
  };
  /// A place at which some value starts.
  struct Origin {
    /// The newest of its spans; `older` links the rest.
    SpanId span = nowhere;
    /// Its endings, and the number of the scanner that found them.
    std::uint32_t scanner = 0;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
  };

  const Sample& sample;
  Rights all_rights;
  /// The least text that each right context takes.
  std::array<Offset, max_rights> reaches{};
  std::vector<Spot> spots;
  std::vector<Origin> origins{1};
  /// Where a value with no left context may start.
  std::vector<Offset> token_starts;
  std::vector<Span> spans;
  std::vector<SpanId> older;
  /// Whether no mark has a word character just before it, and just after it.
  bool starts_token = true;
  bool ends_token = true;
  std::uint32_t scanners = 0;
  /// Bytes read and sites visited.
  std::size_t work = 0;
};

class Scanner {
 public:
  /// Only the newest scanner of a ground may be used.
  Scanner(Ground& ground, const ValuePattern& pattern);

  /// The right contexts under which each mark ends where it should.
  [[nodiscard]] Rights rights() const { return rights_; }

  [[nodiscard]] bool stays_in_token() const { return stays_in_token_; }

  /// Where a search with no left context would start a match.
  [[nodiscard]] std::vector<Span> bare_sites(bool may_look_behind) const;

  /// Finds the values from the sites. Equal results have equal hashes.
  std::uint64_t scan(std::span<const Span> sites, Rights wanted);

  /// Calls `visit(right, span)` for the last scan's values. A match takes up its contexts.
  template <class Visit>
  void for_each_value(Rights wanted, Visit visit) const {
    std::array<Offset, max_rights> free_from{};
    for (const Hit& hit : hits_) {
      for (Rights rights = hit.ending.rights & wanted; rights != 0; rights &= rights - 1) {
        const auto right = static_cast<std::size_t>(std::countr_zero(rights));
        if (hit.context < free_from[right]) continue;
        free_from[right] = hit.ending.end + ground_.reaches[right];
        visit(right, hit.ending.span);
      }
    }
    ground_.work += hits_.size();
  }

 private:
  /// Where a value ends, and under which right contexts it ends there.
  struct Ending {
    SpanId span;
    Offset end;
    Rights rights;
  };
  struct Hit {
    /// Where its left context starts.
    Offset context;
    Ending ending;
  };

  template <class Visit>
  void for_each_ending(Offset start, Visit visit);
  std::span<const Ending> endings_at(Offset start);

  Ground& ground_;
  const View& view_;
  const ValuePattern& pattern_;
  std::uint32_t number_;
  /// The bytes that it takes, if it is one run of a class. Otherwise it has a matcher.
  std::array<bool, 256> run_{};
  std::optional<Matcher> matcher_;
  std::optional<Matcher> quoted_;
  bool guards_end_;
  bool stays_in_token_;
  Offset reach_ = 0;
  Rights rights_;
  std::vector<std::size_t> lengths_;
  std::vector<Ending> endings_;
  std::vector<Hit> hits_;
};

}  // namespace inferex::extraction
