#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "engine/extract/contexts.h"
#include "engine/text/cancellation.h"

namespace inferex::extraction {
namespace {

/// A word is what an expert reaches for. A number, or a word with a digit, is seldom a key.
namespace price {
constexpr float word = 1.0F;
constexpr float word_with_digit = 2.5F;
constexpr float number = 4.0F;
constexpr float mark = 0.2F;
constexpr float edge = 0.5F;
constexpr float digits = 1.4F;
constexpr float capitals = 1.6F;
constexpr float any_word = 1.8F;
constexpr float gap = 1.2F;
constexpr float branch = 2.0F;
/// For a left context with no word, which may well hold by accident. On the right, that is usual.
constexpr float wordless = 1.5F;
constexpr float wordless_end = 0.3F;
/// For one that stops inside a name or its quotes, as `id": "` does in `"user-id": "`.
constexpr float ragged = 0.7F;
/// For one that stops at the punctuation inside a token, as `\.\d+ ` does, or at a bare `=`.
constexpr float torn = 1.4F;
}  // namespace price

constexpr std::size_t max_tokens = 14;
constexpr std::size_t beam_width = 6;
/// More than this many wildcards make a context that nobody would write.
constexpr int max_wildcards = 3;
constexpr std::size_t max_branches = 6;

class Grower {
 public:
  Grower(const Sample& sample, Side side)
      : sample_(sample),
        view_(side == Side::left ? sample.backward : sample.forward),
        make_{view_} {}

  std::vector<Context> grow() && {
    const Twig root = make_root();
    std::vector<Twig> beam{root};
    for (std::size_t depth = 0; depth < max_tokens && !beam.empty(); ++depth) {
      CancellationScope::poll();
      for (const Twig& twig : beam) branch(twig);
      beam = take_best();
    }
    for (const int words : {1, 2, 4}) add_union(root, words);
    return std::move(contexts_);
  }

 private:
  struct Twig {
    Path path;
    int wildcards = 0;
    bool has_word = false;
  };

  /// JSON may have spaces after `"key":`, whether or not the marked line does.
  [[nodiscard]] bool follows_quoted_key(Offset at) const {
    return view_.is_mirrored && view_.text[at] == ':' && view_.is_one_of(at + 1, "\"");
  }

  /// Sites are the places whose next character is like one that follows a mark.
  [[nodiscard]] Twig make_root() const {
    Twig root;
    std::array<bool, 256> may_start{};
    Kinds kinds = 0;
    bool cuts_word = false;
    for (const Span mark : sample_.marks) {
      const Offset at = view_.is_mirrored ? view_.opposite(mark.start) : mark.end;
      root.path.marks.push_back(at);
      may_start[static_cast<unsigned char>(view_.text[at])] = true;
      kinds |= view_.kinds[at] & (kind::space | kind::word);
      cuts_word |= view_.cuts_word(at);
    }
    const bool may_be_spaced = follows_quoted_key(root.path.marks[0]);
    if (may_be_spaced) kinds |= kind::space;
    for (Offset at = 1; at < view_.text.size(); ++at) {
      if (may_be_spaced && view_.is(at - 1, kind::space)) continue;
      if (!may_start[static_cast<unsigned char>(view_.text[at])] && (view_.kinds[at] & kinds) == 0)
        continue;
      const bool inside_spaces = (view_.kinds[at] & view_.kinds[at - 1] & kind::space) != 0;
      if (!inside_spaces && (cuts_word || !view_.cuts_word(at)))
        root.path.sites.push_back({at, at});
    }
    return root;
  }

  void branch(const Twig& twig) {
    const auto& marks = twig.path.marks;
    if (!twig.path.steps.empty() && twig.path.steps.back()->piece.kind != Piece::Kind::plain)
      return;
    Offset fewest = nowhere;
    Offset most = 0;
    for (const Offset at : marks) {
      fewest = std::min(fewest, view_.skip(at, kind::space) - at);
      most = std::max(most, view_.skip(at, kind::space) - at);
    }
    if (most == 0 && !follows_quoted_key(marks[0])) return add_tokens(twig, false);
    const std::string usual(view_.slice({marks[0], view_.skip(marks[0], kind::space)}));
    Step spaces =
        make_.spaces(follows_quoted_key(marks[0] + usual.size()) && !twig.path.steps.empty()
                         ? 0
                         : std::min<Offset>(fewest, 1),
                     usual);
    if (most > 1) spaces.usual.reset();
    if (const auto spaced = extended(twig, std::move(spaces))) add_tokens(*spaced, true);
    if (fewest > 1 && twig.path.steps.empty()) {
      if (const auto gap = extended(twig, make_.run(kind::space, 2, price::mark))) {
        emit(*gap);
        add_tokens(*gap, true);
      }
    }
  }

  void add_tokens(const Twig& twig, bool after_spaces) {
    std::vector<std::string> tokens;
    Kinds kinds = 0;
    for (const Offset at : twig.path.marks) {
      const Offset end = view_.after_token(at);
      for (Offset i = at; i < end; ++i) kinds |= view_.kinds[i];
      const std::string_view token = view_.slice({at, end});
      if (tokens.size() <= max_branches && std::ranges::find(tokens, token) == tokens.end())
        tokens.emplace_back(token);
    }
    const bool meets_edge = std::ranges::find(tokens, "") != tokens.end();
    if (meets_edge) {
      // Counting words from the edge is for the positions, which know a table when they see one.
      if (tokens.size() == 1)
        keep(extended(twig,
                      make_.edge(price::edge + price::gap * static_cast<float>(twig.wildcards))),
             true);
      return;
    }
    const bool is_word = (kinds & ~kind::word) == 0;
    if (tokens.size() == 1) {
      auto next = extended(twig, make_.literal(tokens[0], literal_price(kinds)));
      if (next) next->has_word |= (kinds & (kind::letter | kind::unspaced)) != 0;
      keep(std::move(next), true);
    } else if (tokens.size() <= max_branches && kinds != kind::digit) {
      const float cost = price::branch * static_cast<float>(tokens.size());
      keep(extended(twig, make_.choice(tokens, cost)), true);
    }
    if (kinds == kind::digit) keep(extended(twig, make_.run(kind::digit, 1, price::digits)), true);
    if (twig.wildcards == max_wildcards) return;
    const auto wildcard = [&](Step step, bool is_telling) {
      auto next = extended(twig, std::move(step));
      if (next) ++next->wildcards;
      keep(std::move(next), is_telling);
    };
    if (kinds == kind::upper) wildcard(make_.run(kind::upper, 1, price::capitals), true);
    if (is_word && kinds != kind::digit) {
      const Kinds word = kind::word & (sample_.kinds | ~kind::foreign);
      wildcard(make_.run(word, 1, price::any_word), false);
    }
    if (after_spaces) wildcard(make_.run(kind::visible, 1, price::any_word), false);
    // The rest of a bracket, a string or a cell.
    if (twig.path.steps.empty() || after_spaces) return;
    const std::string_view openers = view_.is_mirrored ? ")]}>\"',;|" : "([{<\"',;|";
    const std::string_view closers = view_.is_mirrored ? "([{<\"',;|" : ")]}>\"',;|";
    const std::size_t pair = openers.find(view_.text[twig.path.marks[0] - 1]);
    if (pair != std::string_view::npos && twig.path.steps.back()->piece.regex.text().size() == 1)
      wildcard(make_.past(closers.substr(pair, 1), 1, price::gap), false);
  }

  static float literal_price(Kinds kinds) {
    if (kinds == kind::digit) return price::number;
    if ((kinds & kind::digit) != 0) return price::word_with_digit;
    return (kinds & kind::word) != 0 ? price::word : price::mark;
  }

  /// Marks that stand after different keys, as in `user=a` and `for b`, get one branch each.
  void add_union(const Twig& root, int words) {
    std::vector<std::string> texts;
    for (const Offset start : root.path.marks) {
      Offset at = start;
      for (int left = words; left > 0 && !view_.is_edge(at); at = view_.after_token(at))
        left -= view_.is(at, kind::word | kind::unspaced) ? 1 : 0;
      const std::string_view text = view_.slice({start, at});
      if (text.empty() || text.find("  ") != std::string_view::npos || texts.size() > max_branches)
        return;
      if (std::ranges::find(texts, text) == texts.end()) texts.emplace_back(text);
    }
    if (texts.size() == 1) return;
    const float cost = (price::branch + price::word * static_cast<float>(words - 1)) *
                       static_cast<float>(texts.size());
    if (auto twig = extended(root, make_.choice(std::move(texts), cost))) {
      twig->has_word = true;
      emit(*twig);
    }
  }

  [[nodiscard]] std::optional<Twig> extended(const Twig& twig, Step step) const {
    std::optional<Path> path = twig.path.then(view_, std::move(step));
    if (!path) return std::nullopt;
    return Twig{std::move(*path), twig.wildcards, twig.has_word};
  }

  /// A twig that ends in a wildcard tells nothing yet, but may reach a word.
  void keep(std::optional<Twig> twig, bool is_telling) {
    if (!twig) return;
    if (is_telling) emit(*twig);
    grown_.push_back(std::move(*twig));
  }

  std::vector<Twig> take_best() {
    std::ranges::stable_sort(grown_, {}, [](const Twig& twig) { return twig.path.cost; });
    std::vector<Twig> beam;
    for (Twig& twig : grown_) {
      const auto is_twin = [&](const Twig& other) {
        return other.path.marks == twig.path.marks &&
               other.path.sites.size() == twig.path.sites.size();
      };
      if (beam.size() < beam_width && std::ranges::none_of(beam, is_twin))
        beam.push_back(std::move(twig));
    }
    grown_.clear();
    return beam;
  }

  void emit(const Twig& twig) {
    const Path& path = twig.path;
    Context context{.pieces = path.pieces(view_), .cost = path.cost};
    const Piece outer = path.steps.back()->piece;
    const bool at_edge = outer.kind != Piece::Kind::plain;
    context.bases = twig.has_word ? basis::key : basis::punctuation;
    if (!twig.has_word && !at_edge)
      context.cost += view_.is_mirrored ? price::wordless : price::wordless_end;
    const auto all_marks = [&](const auto& holds) {
      return !at_edge && std::ranges::all_of(path.marks, holds);
    };
    const auto is_ragged = [&](Offset at) {
      return view_.is(at - 1, kind::word) &&
             view_.is_one_of(at, view_.is_mirrored ? "\"'<[-.@$#/" : "\"'>]-");
    };
    const auto is_torn = [&](Offset at) {
      if (view_.is_one_of(at - 1, ",") && view_.is(at - 2, kind::digit) &&
          view_.is(at, kind::digit))
        return true;
      return view_.is_one_of(at - 1, view_.is_mirrored ? "-./:=" : "-./") &&
             view_.is(at, kind::word | kind::punctuation) && !view_.is_one_of(at, "\"'([");
    };
    if (all_marks(is_ragged)) context.cost += price::ragged;
    if (all_marks(is_torn) && (view_.is_mirrored || path.steps.size() > 1))
      context.cost += price::torn;

    if (twig.has_word) context.key_cost = context.cost;

    const auto ends_word = [&](Offset at) { return view_.is(at - 1, kind::word); };
    if (all_marks(ends_word)) {
      const auto place = view_.is_mirrored ? context.pieces.begin() : context.pieces.end();
      context.pieces.insert(
          place,
          {view_.is_mirrored ? Piece::Kind::word_start : Piece::Kind::word_end, outer.regex});
    }
    context.sites.reserve(path.sites.size());
    for (const Site& site : path.sites) {
      context.sites.push_back(view_.is_mirrored
                                  ? Span{view_.opposite(site.at), view_.opposite(site.origin)}
                                  : Span{site.origin, site.at});
    }
    if (view_.is_mirrored) std::ranges::reverse(context.sites);
    contexts_.push_back(std::move(context));
  }

  const Sample& sample_;
  const View& view_;
  Steps make_;
  std::vector<Twig> grown_;
  std::vector<Context> contexts_;
};

}  // namespace

std::vector<Context> neighbours(const Sample& sample, Side side) {
  return Grower(sample, side).grow();
}

}  // namespace inferex::extraction
