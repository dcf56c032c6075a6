// The online menu, where the player hosts a match, or enters the address and code of a match to
// join. No socket is opened until they choose.
#include "online/handshake.hpp"
#include "screens/line_editor.hpp"
#include "screens/menu.hpp"
#include "screens/screens.hpp"
#include "view/page.hpp"

namespace blocks {
namespace {

class OnlineMenuScreen : public Screen {
 public:
  OnlineMenuScreen(AppContext& app, Setup setup) : app_(app), setup_(std::move(setup)) {
    rebuild_menu();
  }

  void on_key(const Keystroke& key) override {
    const bool edits_text = key.text != 0 || key.code == keys::kBackspace;
    if (key.code == keys::kEscape) {
      app_.router.back();
    } else if (typing() && edits_text) {
      selected_field().handle_key(key);
    } else {
      // Hosting and joining throw an Error if they fail.
      app_.store.notices.try_or_show([&] { menu_.handle_key(key); });
    }
  }

  // A whole `blocks join` line fills in both fields. Any other text goes into the selected field.
  void on_paste(std::string_view text) override {
    app_.store.notices.try_or_show([&] {
      if (typing() && !contains_join_command(text)) {
        selected_field().paste(trimmed(text));
      } else {
        paste_join_command(text);
      }
    });
  }

  void draw(Canvas& canvas, const Theme& theme) override {
    constexpr int kWidth = 52;
    constexpr int kFooterRows = 4;
    rebuild_menu();
    Page page{.title = "ONLINE",
              .body = menu_.rows(),
              .footer = {TextRow{}},
              .key_hints = {key_row("enter", typing() ? "next" : "start"), key_row("↑ ↓", "choose"),
                            escape_key_row("back")},
              .width = Page::fit_width(canvas.size(), kWidth)};
    const char* help = selected() == Item::Host
                           ? "Get a join command to send to a friend, or to as many as seven."
                           : "Type the host's address and code, or paste their join command.";
    append(page.footer, wrapped_rows(help, page.width));
    page.footer.resize(kFooterRows);
    int scroll = 0;
    page.draw(canvas, theme, scroll);
  }

  Traits traits() const override { return {.typing = typing()}; }

 private:
  // These are in the same order as the items in rebuild_menu().
  enum class Item { Host, Address, Code, Join, Watch };
  static constexpr int kMaxAddressWidth = 100;

  Item selected() const { return static_cast<Item>(menu_.selected()); }
  bool typing() const { return selected() == Item::Address || selected() == Item::Code; }
  LineEditor& selected_field() { return selected() == Item::Code ? code_ : address_; }

  void rebuild_menu() {
    const auto next_item = [this] { menu_.move_selection(1); };
    const auto change_seats = [this](int direction) {
      seats_ = 2 + wrapped_index(seats_ - 2, direction, kMaxSides - 1);
    };
    menu_.set_items({{.label = seats_ == 2 ? "Host a match" : "Host a room",
                      .on_choose = [this] { host(); },
                      .value = between_arrows(count_with_noun(seats_, "player")),
                      .on_change = change_seats},
                     {.label = "Address",
                      .on_choose = next_item,
                      .value = field_text(Item::Address, address_),
                      .rows_above = {TextRow{}}},
                     {"Code", next_item, field_text(Item::Code, code_)},
                     {"Join", [this] { join(/*watching=*/false); }},
                     {"Watch", [this] { join(/*watching=*/true); }}});
  }

  std::string field_text(Item item, const LineEditor& field) const {
    if (item == selected()) return field.with_cursor();
    return field.text().empty() ? "-" : field.text();
  }

  void paste_join_command(std::string_view text) {
    ConnectOptions pasted;
    pasted.parse_join_command(text);
    const std::string address = pasted.address.text();
    if (std::ssize(address) > kMaxAddressWidth)
      throw Error("that address is too long; run the command in a shell");
    address_.paste(address);
    code_.paste(pasted.code);
    menu_.select(static_cast<int>(pasted.watching ? Item::Watch : Item::Join));
  }

  void host() {
    ConnectOptions connection = app_.launch.hosting;
    connection.room.seats = seats_;
    Setup setup = setup_;
    if (seats_ > 2) setup.rounds = RoomOptions::kDefaultRounds;
    open_host_lobby(app_, setup, connection);
  }

  void join(bool watching) {
    if (address_.text().empty() || code_.text().empty())
      throw Error("enter the host's address and code first");
    const ConnectOptions connection{.address = Address::parse(trimmed(address_.text())),
                                    .code = parse_join_code(trimmed(code_.text())),
                                    .watching = watching};
    open_guest_lobby(app_, connection, PlayerSetup{});
  }

  AppContext& app_;
  Setup setup_;
  int seats_ = 2;
  Menu menu_;
  LineEditor address_{"", kMaxAddressWidth};
  LineEditor code_{"", kMaxJoinCodeLength};
};

}  // namespace

void open_online_menu(AppContext& app, const Setup& setup) {
  Setup versus = setup.mode->versus() ? setup : make_setup({{"mode", "versus"}});
  // The guest takes the sparring bot's seat, and earlier releases could not read its strength.
  if (versus.has_sparring_bot()) versus.players.back() = PlayerSetup::bot(1);
  app.router.open(std::make_unique<OnlineMenuScreen>(app, std::move(versus)));
}

}  // namespace blocks
