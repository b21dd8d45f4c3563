#include "engine/extract/path.h"

#include <algorithm>
#include <utility>

namespace inferex::extraction {
namespace {

Offset after_text(const View& view, Offset at, std::string_view bytes) {
  if (view.text[at] != bytes[0] || view.text.compare(at, bytes.size(), bytes) != 0) return nowhere;
  const Offset end = at + static_cast<Offset>(bytes.size());
  return view.cuts_word(end) ? nowhere : end;
}

}  // namespace

CharSet all_but(const CharSet& members) { return chars::dot() - members; }

CharSet members_of(Kinds kinds) {
  if (kinds == kind::visible) return all_but(chars::space());
  if (kinds == (kind::any & ~kind::digit)) return all_but(chars::digit());
  CharSet members;
  if ((kinds & kind::digit) != 0) members = members | chars::digit();
  if ((kinds & kind::upper) != 0) members = members | chars::upper();
  if ((kinds & kind::lower) != 0) members = members | chars::lower();
  if ((kinds & kind::underscore) != 0) members = members | CharSet::of('_');
  if ((kinds & kind::space) != 0) members = members | chars::space();
  if ((kinds & (kind::foreign | kind::unspaced)) != 0) members = members | chars::unicode_letter();
  return members;
}

Step Steps::literal(std::string_view bytes, float cost) const {
  return {
      [&view = view, text = std::string(bytes)](Offset at) { return after_text(view, at, text); },
      {.regex = Regex::literal(view.characters(bytes))},
      cost};
}

Step Steps::choice(std::vector<std::string> texts, float cost) const {
  std::ranges::stable_sort(texts, std::greater(), &std::string::size);
  std::vector<Regex> branches;
  branches.reserve(texts.size());
  for (const std::string& text : texts) branches.push_back(Regex::literal(view.characters(text)));
  auto advance = [&view = view, texts = std::move(texts)](Offset at) {
    for (const std::string& text : texts) {
      if (const Offset end = after_text(view, at, text); end != nowhere) return end;
    }
    return nowhere;
  };
  return {std::move(advance), {.regex = Regex::either(std::move(branches))}, cost};
}

Step Steps::run(Kinds kinds, Offset min, float cost) const {
  auto advance = [&view = view, kinds, min](Offset at) {
    const Offset end = view.skip(at, kinds);
    return end - at >= min ? end : nowhere;
  };
  return {advance,
          {.regex = Regex::repeat(Regex::set(members_of(kinds)), min, Regex::unbounded)},
          cost};
}

Step Steps::spaces(Offset min, std::string usual) const {
  Step step = run(kind::space, min, 0);
  step.usual = std::move(usual);
  return step;
}

Step Steps::past(std::string_view delimiter, Offset times, float cost) const {
  auto advance = [&view = view, text = std::string(delimiter), times](Offset at) {
    for (Offset left = times; left > 0; ++at) {
      if (view.is_edge(at)) return nowhere;
      if (view.text[at] != text[0] || view.text.compare(at, text.size(), text) != 0) continue;
      at += static_cast<Offset>(text.size()) - 1;
      --left;
    }
    return at;
  };
  const std::u32string mark = view.characters(delimiter);
  const Regex field = Regex::repeat(Regex::set(all_but(CharSet::of(mark))), 0, Regex::unbounded);
  return {advance,
          {.regex = Regex::repeat(view.sequence({field, Regex::literal(mark)}), times, times)},
          cost};
}

Step Steps::edge(float cost) const {
  return {[&view = view](Offset at) { return view.is_edge(at) ? at : nowhere; },
          {view.is_mirrored ? Piece::Kind::line_start : Piece::Kind::line_end},
          cost};
}

std::optional<Path> Path::then(const View& view, Step step) const {
  if (steps.size() == max_steps) return std::nullopt;
  Path next{.marks = marks, .cost = cost + step.cost};
  for (Offset& at : next.marks) {
    at = step.advance(at);
    if (at == nowhere) return std::nullopt;
  }
  next.sites.reserve(sites.size());
  for (const Site& site : sites) {
    const Offset end = step.advance(site.at);
    if (end == nowhere) continue;
    const bool is_unusual = step.usual && view.slice({site.at, end}) != *step.usual;
    next.sites.push_back({site.origin, end, site.unusual | (is_unusual ? 1U << steps.size() : 0)});
  }
  next.steps = steps;
  next.steps.push_back(std::make_shared<const Step>(std::move(step)));
  return next;
}

Pieces Path::pieces(const View& view) const {
  std::uint32_t unusual = 0;
  for (const Site& site : sites) unusual |= site.unusual;
  Pieces pieces;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const Step& step = *steps[i];
    if (!step.usual || (unusual >> i & 1) != 0) {
      pieces.push_back(step.piece);
    } else if (!step.usual->empty()) {
      pieces.push_back({.regex = Regex::literal(view.characters(*step.usual))});
    }
  }
  if (view.is_mirrored) std::ranges::reverse(pieces);
  return pieces;
}

}  // namespace inferex::extraction
