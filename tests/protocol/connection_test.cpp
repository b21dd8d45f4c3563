#include "protocol/connection.h"

#include <nlohmann/json.hpp>
#include <random>

#include "protocol/message.h"
#include "tests/support/catch.h"

using namespace inferex::protocol;
using namespace std::string_literals;

namespace {

std::vector<Frame> read_in_pieces(std::string_view stream, const std::vector<std::size_t>& sizes) {
  FrameReader reader;
  std::vector<Frame> frames;
  for (std::size_t i = 0; !stream.empty(); ++i) {
    const std::string_view piece = stream.substr(0, sizes[i % sizes.size()]);
    stream.remove_prefix(piece.size());
    for (Frame& frame : reader.feed(piece)) frames.push_back(std::move(frame));
  }
  return frames;
}

/// A connection that has been initialized, with requests that echo, throw and wait.
struct Peer {
  explicit Peer(bool initialized = true) {
    connection.on_request("initialize",
                          [](const Field&, const Reply& reply) { reply.send_null(); });
    connection.on_request("echo", [](const Field& params, const Reply& reply) {
      reply.send(params["text"].string());
    });
    connection.on_request("throw",
                          [](const Field&, const Reply&) { throw std::logic_error("oops"); });
    connection.on_request("wait",
                          [this](const Field&, const Reply& reply) { waiting.push_back(reply); });
    if (initialized) ask(R"({"id":0,"method":"initialize"})");
  }

  std::vector<Json> send(std::string_view body) {
    connection.receive(framed(body));
    std::vector<Json> messages;
    for (const Frame& frame : FrameReader().feed(output))
      messages.push_back(Json::parse(frame.body));
    output.clear();
    return messages;
  }

  Json ask(std::string_view body) {
    const std::vector<Json> messages = send(body);
    REQUIRE(messages.size() == 1);
    return messages[0];
  }

  int error_of(std::string_view body) { return ask(body).at("error").at("code"); }

  std::string echo(const std::string& written) {
    return ask(R"({"id":1,"method":"echo","params":{"text":")" + written + "\"}}").at("result");
  }

  std::string output;
  Connection connection{[this](const std::string& bytes) { output += bytes; }};
  std::vector<Reply> waiting;
};

}  // namespace

TEST_CASE("messages may be split at any byte") {
  const std::vector<Frame> expected = {{"{\"a\":\"é\r\n\r\n\"}"}, {""}, {"[1]"}, {"2"}};
  const std::string stream = framed(expected[0].body) + framed("") +
                             "content-length:3\r\nContent-Type: text/x; charset=utf-8\r\n\r\n[1]" +
                             "\nContent-Length: 1\n\n2";
  for (std::size_t cut = 1; cut <= stream.size(); ++cut) {
    REQUIRE(read_in_pieces(stream, {cut, stream.size()}) == expected);
  }
  std::mt19937 random(3);
  for (int trial = 0; trial < 200; ++trial) {
    REQUIRE(read_in_pieces(stream, {1 + random() % 9, 1 + random() % 3, 1}) == expected);
  }
}

TEST_CASE("after garbage the next header is found") {
  const std::string garbage =
      GENERATE("Content-Length: -1\r\n\r\n"s, "Content-Length: 1\r\n\r\n{too long}"s,
               "Content-Length: 99999999999999999999999\r\n\r\n"s, "Hello: there\r\n\r\n{}"s,
               std::string(100'000, 'x'), "\0\xff\n"s);
  CHECK(read_in_pieces(garbage + framed("{}"), {1000}).back() == Frame{"{}"});
}

TEST_CASE("a message past the limit is skipped, but keeps its id and URI") {
  const Json message = {
      {"params",
       {{"textDocument", {{"text", std::string(9000, '"')}, {"uri", "a:b"}}}, {"list", {1, "]"}}}},
      {"zid", 7}};
  const auto frames = FrameReader(100).feed(framed(message.dump()) + framed("{}"));
  REQUIRE(frames.size() == 2);
  CHECK_THAT(frames[0].refusal, contains_text("limit"));
  CHECK(frames[0].body ==
        R"({"params":{"list":null,"textDocument":{"text":null,"uri":"a:b"}},"zid":7})");
  CHECK(frames[1] == Frame{"{}"});
}

TEST_CASE("text that JSON forbids is repaired to the same width") {
  Peer peer;
  CHECK(peer.echo(R"(a\ud83db\ude00\ud83d\ude00)") ==
        "a\x1a"
        "b\x1a😀");
  CHECK(peer.echo("caf\xe9 \xf0\x9f é") == "caf\x1a \x1a\x1a é");
  CHECK(peer.echo("a\0b\t\\u0000"s) == "a\0b\t\0"s);
  CHECK(peer.echo(R"(\\ud83d)") == R"(\ud83d)");
}

TEST_CASE("each faulty message gets one error, and the next is served") {
  Peer peer;
  CHECK(peer.error_of("{nope") == -32700);
  CHECK(peer.error_of("") == -32700);
  CHECK(peer.error_of(R"({"id":1,"method":"echo","params":"\)") == -32700);
  CHECK(peer.error_of("[]") == -32600);
  CHECK(peer.error_of(R"({"id":1})") == -32600);
  CHECK(peer.error_of(R"({"id":1,"method":5})") == -32600);
  CHECK(peer.error_of(R"({"id":[1],"method":"echo"})") == -32600);
  CHECK(peer.error_of(R"({"id":1,"method":"$/nope"})") == -32601);
  CHECK(peer.error_of(R"({"id":1,"method":"throw"})") == -32603);
  const Json wrong_type = peer.ask(R"({"id":"x","method":"echo","params":{"text":5}})");
  CHECK(wrong_type.at("id") == "x");
  CHECK(wrong_type.at("error") == Json{{"code", -32602}, {"message", "\"text\" must be a string"}});
  CHECK(peer.send(R"({"method":"unknown"})").empty());
  CHECK(peer.send(R"({"id":99,"result":null})").empty());
  CHECK(peer.echo("fine") == "fine");
}

TEST_CASE("JSON past its limits is refused under the request's own id") {
  Peer peer;
  std::string wide = "[";
  for (std::size_t i = 0; i <= limits::json_values; ++i) wide += "0,";
  for (const std::string& params :
       {std::string(100'000, '[') + std::string(100'000, ']'), wide + "0]"}) {
    const Json reply = peer.ask(R"({"method":"echo","params":)" + params + R"(,"id":5})");
    CHECK(reply.at("id") == 5);
    CHECK_THAT(reply.at("error").at("message"), contains_text("limit"));
  }
  CHECK(peer.echo(std::string(1000, '[')).size() == 1000);
}

TEST_CASE("requests are served only between initialize and shutdown") {
  Peer peer(false);
  CHECK(peer.error_of(R"({"id":1,"method":"echo"})") == -32002);
  CHECK(peer.ask(R"({"id":2,"method":"initialize"})").contains("result"));
  CHECK(peer.error_of(R"({"id":3,"method":"initialize"})") == -32600);
  CHECK(peer.ask(R"({"id":4,"method":"shutdown"})").at("result").is_null());
  CHECK(peer.error_of(R"({"id":5,"method":"echo"})") == -32600);
}

TEST_CASE("a cancelled request is answered at once, and only once") {
  Peer peer;
  CHECK(peer.send(R"({"id":1,"method":"wait"})").empty());
  CHECK(peer.send(R"({"method":"$/cancelRequest","params":{"id":"1"}})").empty());
  CHECK(peer.error_of(R"({"method":"$/cancelRequest","params":{"id":1}})") == -32800);
  CHECK(peer.waiting.at(0).stop_token().stop_requested());
  peer.waiting.at(0).send("late");
  CHECK(peer.send(R"({"method":"$/cancelRequest","params":{"id":1}})").empty());
}
