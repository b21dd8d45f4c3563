#include "protocol/text.h"

#include <algorithm>
#include <random>

#include "protocol/printable.h"
#include "tests/support/catch.h"

using namespace inferex::protocol;

namespace {

struct Character {
  std::string utf8;
  std::size_t utf16_units = 1;

  [[nodiscard]] std::size_t units(Encoding encoding) const {
    if (encoding == Encoding::utf8) return utf8.size();
    return encoding == Encoding::utf16 ? utf16_units : 1;
  }
};

/// A document as a plain list of characters, in which a line break is one character.
struct Model {
  std::vector<Character> characters;

  [[nodiscard]] std::string before(std::size_t index) const {
    std::string text;
    for (std::size_t i = 0; i < index; ++i) text += characters[i].utf8;
    return text;
  }

  [[nodiscard]] std::string str() const { return before(characters.size()); }

  [[nodiscard]] Position position(std::size_t index, Encoding encoding) const {
    Position at;
    for (std::size_t i = 0; i < index; ++i) {
      at.character += characters[i].units(encoding);
      if (characters[i].utf8.ends_with('\n')) at = {at.line + 1, 0};
    }
    return at;
  }
};

Model random_text(std::mt19937& random, std::size_t longest) {
  static const std::vector<Character> alphabet = {
      {"a"}, {"b"}, {" "}, {"\n"}, {"\r\n"}, {"é"}, {"中"}, {"😀", 2}, {std::string(1, '\0')}};
  Model model;
  for (std::size_t n = random() % (longest + 1); n > 0; --n) {
    model.characters.push_back(alphabet[random() % alphabet.size()]);
  }
  return model;
}

}  // namespace

TEST_CASE("incremental edits equal a full resync, in each encoding") {
  const Encoding encoding = GENERATE(Encoding::utf8, Encoding::utf16, Encoding::utf32);
  const std::size_t chunk_bytes = GENERATE(1, 5, 32, 16384);
  CAPTURE(name_of(encoding), chunk_bytes);
  std::mt19937 random(20);
  Model model = random_text(random, 200);
  const Text::Options options{.encoding = encoding, .chunk_bytes = chunk_bytes};
  Text text(model.str(), options);

  for (int step = 0; step < 400; ++step) {
    auto& characters = model.characters;
    const std::size_t from = random() % (characters.size() + 1);
    const std::size_t to = std::min(characters.size(), from + random() % (step % 40 == 0 ? 99 : 5));
    const Model added = random_text(random, step % 30 == 0 ? 80 : 5);
    const Text snapshot = text;
    const std::string old = model.str();

    text.replace({model.position(from, encoding), model.position(to, encoding)}, added.str());
    const auto at = characters.erase(characters.begin() + std::ptrdiff_t(from),
                                     characters.begin() + std::ptrdiff_t(to));
    characters.insert(at, added.characters.begin(), added.characters.end());

    REQUIRE(text.str() == model.str());
    REQUIRE(snapshot.str() == old);
    const std::size_t probe = random() % (characters.size() + 1);
    const std::size_t offset = model.before(probe).size();
    REQUIRE(text.position_of(offset) == model.position(probe, encoding));
    REQUIRE(text.line_at(offset) == Text(model.str(), options).line_at(offset));
  }
}

TEST_CASE("positions outside the text are clamped") {
  const Text text("ab\r\ncd", {});
  CHECK(text.span_of({{0, 1}, {0, 99}}) == Span{1, 2});
  CHECK(text.span_of({{1, 9}, {7, 0}}) == Span{6, 6});
  CHECK(Text().span_of({{3, 3}, {4, 4}}) == Span{0, 0});
}

TEST_CASE("a lone CR is not a line break") {
  const Text text("a\rb\nc", {});
  CHECK(text.slice(text.line_at(0)) == "a\rb");
  CHECK(text.position_of(4) == Position{1, 0});
}

TEST_CASE("a selection that ends inside a character takes all of it") {
  const Encoding encoding = GENERATE(Encoding::utf8, Encoding::utf16);
  const Text text("a😀b", {.encoding = encoding});
  CHECK(text.slice(text.span_of({{0, 0}, {0, 2}})) == "a😀");
  CHECK(text.span_of({{0, 2}, {0, 2}}).empty());
}

TEST_CASE("an edit to half a surrogate pair keeps later columns in step") {
  Text text("a😀bc", {});
  text.replace({{0, 2}, {0, 3}}, "");
  text.replace({{0, 2}, {0, 3}}, "X");
  CHECK(text.str() == "a\x1aXc");
}

TEST_CASE("an excerpt keeps the document's line numbers") {
  const Text text("ab\ncd", {.first_line = 100});
  CHECK(text.slice(text.span_of({{101, 0}, {101, 2}})) == "cd");
  CHECK(text.slice(text.span_of({{3, 0}, {100, 1}})) == "a");
  CHECK(text.position_of(4) == Position{101, 1});
}

TEST_CASE("printable text has no control character") {
  CHECK(printable("é\x1b[2J\n\xff\xc2\x9b{}") == R"(é\x1b[2J\n\xff\x9b{})");
  CHECK(printable("中文字", 2) == "中文…");
}
