#include "protocol/connection.h"

#include <nlohmann/json.hpp>
#include <utility>

#include "protocol/log.h"
#include "protocol/message.h"
#include "protocol/printable.h"

namespace inferex::protocol {
namespace {

constexpr std::size_t longest_method_shown = 80;

std::string dump(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string call(std::string_view method, const Json& params) {
  return R"("method":")" + std::string(method) + R"(","params":)" + dump(params);
}

bool is_id(const Json& id) { return id.is_number() || id.is_string(); }

}  // namespace

struct Reply::State {
  Connection* connection;  ///< Null once answered.
  std::multimap<std::string, Reply>::iterator entry;
  std::stop_source stop;
  bool repaired = false;
  /// If set, it takes the answer, and the client sees none.
  Connection::ResponseHandler local_handler;
};

void Reply::send(const Json& result) const { answer("result", result); }

void Reply::send_null() const { send(nullptr); }

void Reply::fail(ErrorCode code, std::string_view message) const {
  answer("error", {{"code", code}, {"message", message}});
}

void Reply::cancel() const {
  state_->stop.request_stop();
  fail(ErrorCode::cancelled, "cancelled");
}

bool Reply::answered() const { return state_->connection == nullptr; }

std::stop_token Reply::stop_token() const { return state_->stop.get_token(); }

bool Reply::request_was_repaired() const { return state_->repaired; }

void Reply::answer(std::string_view key, const Json& value) const {
  if (answered()) return;
  Connection& connection = *state_->connection;
  const Connection::ResponseHandler local = std::exchange(state_->local_handler, {});
  if (!local) {
    connection.send(R"("id":)" + state_->entry->first + ",\"" + std::string(key) +
                    "\":" + dump(value));
  }
  state_->connection = nullptr;
  connection.unanswered_.erase(state_->entry);
  if (local) local({std::make_shared<const Json>(value), "result"}, key == "error");
  if (connection.unanswered_.empty() && connection.all_answered_) connection.all_answered_();
}

Connection::Connection(std::function<void(std::string)> write) : write_(std::move(write)) {
  on_notification("$/cancelRequest", [this](const Field& params) {
    if (!is_id(params["id"].json())) return;
    const auto found = unanswered_.find(dump(params["id"].json()));
    if (found != unanswered_.end()) Reply(found->second).cancel();
  });
  on_request("shutdown", [this](const Field&, const Reply& reply) {
    phase_ = Phase::shut_down;
    reply.send_null();
  });
}

void Connection::on_request(std::string_view method, RequestHandler handler) {
  request_handlers_[method] = std::move(handler);
}

void Connection::on_notification(std::string_view method, NotificationHandler handler) {
  notification_handlers_[method] = std::move(handler);
}

void Connection::on_refused_notification(RefusalHandler handler) {
  refusal_handler_ = std::move(handler);
}

void Connection::receive(std::string_view bytes) {
  for (Frame& frame : reader_.feed(bytes)) receive(std::move(frame));
}

void Connection::notify(std::string_view method, const Json& params) { send(call(method, params)); }

void Connection::request(std::string_view method, const Json& params, ResponseHandler handler) {
  awaited_[++last_id_] = std::move(handler);
  send(R"("id":)" + std::to_string(last_id_) + "," + call(method, params));
}

void Connection::request_locally(std::string_view method, const Json& params,
                                 ResponseHandler handler) {
  const Reply reply = expect_reply(nullptr);
  reply.state_->local_handler = std::move(handler);
  dispatch_request(method, {std::make_shared<const Json>(params), "params"}, reply);
}

void Connection::cancel_all() {
  while (!unanswered_.empty()) Reply(unanswered_.begin()->second).cancel();
}

void Connection::when_all_answered(std::function<void()> task) {
  all_answered_ = std::move(task);
  if (unanswered_.empty()) all_answered_();
}

void Connection::receive(Frame frame) {
  log(LogLevel::trace, {"received ", frame.body});
  Message message = read_message(frame);
  std::string().swap(frame.body);
  try {
    dispatch({std::move(message.json), "message"}, frame, message.repaired);
  } catch (const std::exception& error) {
    log(LogLevel::warn, {"ignored a message: ", error.what()});
  }
}

void Connection::dispatch(const Field& message, const Frame& frame, bool repaired) {
  const Field method = message["method"];
  const Json& id = message["id"].json();
  const bool refused = !frame.refusal.empty();
  if (!method && (message.has("result") || message.has("error"))) {
    dispatch_response(message);
  } else if (method.json().is_string() && !message.has("id")) {
    if (!refused) return dispatch_notification(method.string(), message["params"]);
    log(LogLevel::warn, {frame.refusal});
    if (refusal_handler_) refusal_handler_(message["params"], frame.refusal);
  } else if (const Reply reply = expect_reply(id); refused) {
    reply.fail(ErrorCode::invalid_request, frame.refusal);
  } else if (message.json().is_discarded()) {
    reply.fail(ErrorCode::parse_error, "the message is not valid JSON");
  } else if (!method.json().is_string() || !is_id(id)) {
    reply.fail(ErrorCode::invalid_request,
               "a request needs a method, and a number or string as id");
  } else {
    reply.state_->repaired = repaired;
    dispatch_request(method.string(), message["params"], reply);
  }
}

void Connection::dispatch_request(std::string_view method, const Field& params,
                                  const Reply& reply) {
  log(LogLevel::debug, {"request ", method});
  const bool initializes = method == "initialize";
  if (phase_ == Phase::starting && !initializes) {
    return reply.fail(ErrorCode::not_initialized, "the server is not initialized");
  }
  if (phase_ == Phase::shut_down) {
    return reply.fail(ErrorCode::invalid_request, "the server is shut down");
  }
  if (phase_ == Phase::running && initializes) {
    return reply.fail(ErrorCode::invalid_request, "the server is already initialized");
  }
  const auto handler = request_handlers_.find(method);
  if (handler == request_handlers_.end()) {
    return reply.fail(ErrorCode::method_not_found,
                      "unknown method " + printable(method, longest_method_shown));
  }
  try {
    handler->second(params, reply);
    if (initializes) phase_ = Phase::running;
  } catch (const RpcError& error) {
    reply.fail(error.code, error.what());
  } catch (const std::exception& error) {
    log(LogLevel::error, {method, " failed: ", error.what()});
    reply.fail(ErrorCode::internal_error, error.what());
  }
}

void Connection::dispatch_notification(std::string_view method, const Field& params) {
  log(LogLevel::debug, {"notification ", method});
  if (phase_ != Phase::running && method != "exit" && method != "$/cancelRequest") return;
  const auto handler = notification_handlers_.find(method);
  if (handler != notification_handlers_.end()) handler->second(params);
}

void Connection::dispatch_response(const Field& message) {
  if (!message["id"].json().is_number_integer()) return;
  if (const auto awaited = awaited_.extract(message["id"].integer())) {
    const bool failed = static_cast<bool>(message["error"]);
    awaited.mapped()(message[failed ? "error" : "result"], failed);
  }
}

Reply Connection::expect_reply(const Json& id) {
  Reply reply;
  reply.state_ = std::make_shared<Reply::State>();
  reply.state_->connection = this;
  reply.state_->entry = unanswered_.emplace(is_id(id) ? dump(id) : "null", reply);
  return reply;
}

void Connection::send(std::string_view members) {
  log(LogLevel::trace, {"sent ", members});
  write_(framed(std::string(R"({"jsonrpc":"2.0",)").append(members).append("}")));
}

}  // namespace inferex::protocol
