// Online, from the title: host a match, or say whose to join. No socket is open yet.
#include "screens/line_editor.hpp"
#include "screens/screens.hpp"
#include "view/page.hpp"

namespace blocks {
namespace {

class OnlineScreen : public Screen {
 public:
  OnlineScreen(AppContext& app, Setup setup) : app_(app), setup_(std::move(setup)) { list(); }

  void on_key(const Keystroke& key) override {
    if (key.code == keys::kEscape) return app_.router.back();
    if (typing() && (key.text != 0 || key.code == keys::kBackspace)) {
      field().key(key);
    } else {
      menu_.key(key);
    }
    list();
  }

  void on_paste(std::string_view text) override {
    try {
      ConnectOptions pasted;
      pasted.parse_join_command(text);
      if (pasted.code.empty() && !typing()) throw Error("that is not a 'blocks join' line");
      if (pasted.code.empty()) field().paste(trimmed(text));
      if (pasted.code.empty()) return list();
      address_.paste(pasted.address.text());
      code_.paste(pasted.code);
      while (menu_.label() != "Join") menu_.move(1);
    } catch (const Error& error) {
      app_.store.notices.show_error(error.what());
    }
    list();
  }

  void draw(Canvas& canvas, const Theme& theme) override {
    Page page{.title = "ONLINE",
              .body = menu_.rows(),
              .key_hints = {key_row("enter", typing() ? "next" : "start"), key_row("↑ ↓", "choose"),
                            escape_key_row("back")},
              .width = Page::fit_width(canvas.size(), 52)};
    page.body.insert(page.body.begin() + 1, TextRow{});
    page.footer = {{}};
    append(page.footer,
           wrapped_rows(menu_.selected() == 0
                            ? "Wait for a friend, and get a line to send them."
                            : "Type what the host's screen shows, or paste their whole line.",
                        page.width));
    page.footer.resize(4);
    int top = 0;
    page.draw(canvas, theme, top);
  }

  Traits traits() const override { return {.typing = typing()}; }

 private:
  bool typing() const { return menu_.label() == "Address" || menu_.label() == "Code"; }
  LineEditor& field() { return menu_.label() == "Code" ? code_ : address_; }

  void list() {
    const auto typed = [&](const char* label, const LineEditor& editor) {
      const bool chosen = listed_ && menu_.label() == label;
      return Menu::Item{label, [this] { menu_.move(1); },
                        chosen                  ? editor.with_cursor()
                        : editor.text().empty() ? "-"
                                                : editor.text()};
    };
    menu_.set_items({{"Host a match",
                      [this] {
                        app_.store.notices.try_or_show(
                            [&] { open_host_lobby(app_, setup_, app_.launch.hosting); });
                      }},
                     typed("Address", address_),
                     typed("Code", code_),
                     {"Join", [this] { join(false); }},
                     {"Watch", [this] { join(true); }}});
    listed_ = true;
  }

  void join(bool watching) {
    try {
      if (address_.text().empty() || code_.text().empty())
        throw Error("give the host's address and code first");
      open_guest_lobby(app_,
                       {.address = Address::parse(trimmed(address_.text())),
                        .code = parse_join_code(trimmed(code_.text())),
                        .watching = watching},
                       {});
    } catch (const Error& error) {
      app_.store.notices.show_error(error.what());
    }
  }

  AppContext& app_;
  Setup setup_;
  Menu menu_;
  bool listed_ = false;
  LineEditor address_{"", 100};
  LineEditor code_{"", kMaxJoinCodeLength};
};

}  // namespace

void open_online_menu(AppContext& app, const Setup& setup) {
  Setup versus = setup.mode->versus() ? setup : make_setup({{"mode", "versus"}});
  app.router.open(std::make_unique<OnlineScreen>(app, std::move(versus)));
}

}  // namespace blocks
