// In this process, because only here can work be made to last until it is cancelled.
#include "server/lsp/jobs.h"

#include <unistd.h>

#include <array>
#include <deque>
#include <nlohmann/json.hpp>
#include <semaphore>
#include <thread>

#include "tests/support/catch.h"

using namespace inferex::protocol;
using inferex::server::Jobs;

namespace {

struct Pipe {
  Pipe() { REQUIRE(pipe(ends.data()) == 0); }
  ~Pipe() {
    for (const int end : ends) close(end);
  }
  std::array<int, 2> ends{};
};

class EndlessServer {
 public:
  EndlessServer() {
    jobs_.allow_own_progress(true);
    connection_.on_request("initialize",
                           [](const Field&, const Reply& reply) { reply.send_null(); });
    connection_.on_request("endless", [this](const Field& params, const Reply& reply) {
      jobs_.start(params, reply, [reply](const std::stop_token& stop) -> Jobs::Task {
        std::binary_semaphore stopped(0);
        const std::stop_callback wake(stop, [&] { stopped.release(); });
        stopped.acquire();
        return [reply] { reply.send("too late"); };
      });
    });
    connection_.on_notification("exit", [this](const Field&) {
      jobs_.cancel_all();
      loop_.finish();
    });
    thread_ = std::jthread([this] {
      loop_.run([this](std::string_view bytes) { connection_.receive(bytes); }, [] {});
    });
    send(R"({"id":0,"method":"initialize"})");
    receive();
  }

  ~EndlessServer() { send(R"({"method":"exit"})"); }

  void send(std::string_view body) {
    const std::string bytes = framed(body);
    if (write(input_.ends[1], bytes.data(), bytes.size()) < 0) std::abort();
  }

  Json receive() {
    while (frames_.empty()) {
      std::array<char, 4096> buffer{};
      const ssize_t count = read(output_.ends[0], buffer.data(), buffer.size());
      REQUIRE(count > 0);
      for (Frame& frame : reader_.feed({buffer.data(), std::size_t(count)}))
        frames_.push_back(frame);
    }
    Json message = Json::parse(frames_.front().body);
    frames_.pop_front();
    return message;
  }

 private:
  Pipe input_;
  Pipe output_;
  EventLoop loop_{input_.ends[0], output_.ends[1]};
  Connection connection_{[this](std::string bytes) { loop_.write(std::move(bytes)); }};
  Jobs jobs_{loop_, connection_};
  FrameReader reader_;
  std::deque<Frame> frames_;
  std::jthread thread_;
};

}  // namespace

TEST_CASE("long work shows progress, and can be cancelled from it") {
  EndlessServer server;
  Json token = "given";
  SECTION("on the client's token") {
    server.send(R"({"id":1,"method":"endless","params":{"workDoneToken":"given"}})");
  }
  SECTION("on a token of the server's") {
    server.send(R"({"id":1,"method":"endless"})");
    const Json create = server.receive();
    REQUIRE(create.at("method") == "window/workDoneProgress/create");
    token = create.at("params").at("token");
    server.send(Json{{"id", create.at("id")}, {"result", nullptr}}.dump());
  }
  const Json begin = server.receive().at("params");
  CHECK(begin.at("token") == token);
  CHECK(begin.at("value").at("cancellable") == true);
  server.send(
      Json{{"method", "window/workDoneProgress/cancel"}, {"params", {{"token", token}}}}.dump());
  CHECK(server.receive().at("error").at("code") == -32800);
  CHECK(server.receive().at("params").at("value").at("kind") == "end");
}

TEST_CASE("the loop answers while every worker is busy") {
  EndlessServer server;
  const auto next_response = [&] {
    Json message = server.receive();
    while (message.contains("method")) message = server.receive();
    return message;
  };
  for (int id = 1; id <= 20; ++id) server.send(Json{{"id", id}, {"method", "endless"}}.dump());
  // The offers of progress show that the work has long been under way.
  server.receive();
  server.send(R"({"id":"quick","method":"unknown"})");
  CHECK(next_response().at("id") == "quick");
  server.send(R"({"method":"$/cancelRequest","params":{"id":20}})");
  CHECK(next_response().at("id") == 20);
}
