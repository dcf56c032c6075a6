#include "screens/practice_menu.hpp"

#include "formats/notation.hpp"
#include "practice/opener_series.hpp"
#include "screens/screens.hpp"
#include "view/page.hpp"
#include "view/picture.hpp"

namespace blocks {

struct PracticeMetrics {
  Scale scale;
  int menu_width;
  int panel_width;
  // The frames of the panel and the page have this many blank rows at the top and at the bottom.
  int padding;
  // These are the numbers of blank rows between two items, and between two groups of items.
  int item_gap;
  int group_gap;
};

namespace {

constexpr PracticeMetrics kNormalPractice = {.scale = Scale::Normal,
                                             .menu_width = 34,
                                             .panel_width = 31,
                                             .padding = 0,
                                             .item_gap = 0,
                                             .group_gap = 1};
constexpr PracticeMetrics kLargePractice = {.scale = Scale::Large,
                                            .menu_width = 44,
                                            .panel_width = 50,
                                            .padding = 1,
                                            .item_gap = 1,
                                            .group_gap = 2};

// The picture in the panel is this many blocks tall.
constexpr int kPracticePictureHeight = 7;

// Draws the bottom rows of an empty well, with the drawing on its floor.
void draw_practice_picture(Canvas& canvas, const Theme& theme, Scale scale, Rect area,
                           std::string_view drawing) {
  Picture picture(drill_rules());
  for (int y = 0; y < kPracticePictureHeight; ++y) {
    for (int x = 0; x < picture.width(); ++x) picture.add({x, y}, Layer::Empty, kEmpty);
  }
  const int drawing_height = static_cast<int>(parse_drawing(drawing).size());
  picture.add_drawing(drawing, kPracticePictureHeight - drawing_height, Layer::Locked);
  const Rect centred = area.middle_columns(columns_of(picture.width(), scale));
  picture.draw(canvas, theme, scale, {centred.x, centred.y});
}

TextRows practice_record_rows(const DrillRecord& record, int grade_count) {
  if (record.tries == 0) return {};
  const auto out_of = [](int count, int total) {
    return std::to_string(count) + " of " + std::to_string(total);
  };
  TextRows rows;
  if (grade_count > 1)
    rows.push_back(stat_row("difficulty", out_of(record.grade(grade_count) + 1, grade_count)));
  rows.push_back(stat_row("solved first try", out_of(record.solved, record.tries)));
  rows.push_back(stat_row(
      "streak / best", std::to_string(record.streak) + " / " + std::to_string(record.best_streak)));
  return rows;
}

std::string opener_picture(const Opener& opener) {
  const std::vector<Route> routes = read_routes(opener).routes;
  return routes.empty() ? "" : format_board(drill_rules(), routes.front().first_stages(1).drawing);
}

}  // namespace

PracticeMenu::PracticeMenu(AppContext& app, std::string title)
    : app_(app), title_(std::move(title)) {
  list_openers();
}

void PracticeMenu::on_enter(Micros /*now*/) {
  list_openers();
  rebuild_menu(kNormalPractice);
}

void PracticeMenu::on_key(const Keystroke& key) { handle_menu_screen_key(key, menu_, app_.router); }

void PracticeMenu::draw(Canvas& canvas, const Theme& theme) {
  constexpr Size kMinWindowForPanel = {72, 20};
  const Size window = canvas.size();
  const PracticeMetrics& metrics =
      scale_for_pages(window) == Scale::Large ? kLargePractice : kNormalPractice;
  const bool has_panel = is_at_least(window, kMinWindowForPanel);
  // The page's frame, and so the panel, starts this far outside the page's contents.
  const int margin = metrics.padding + 1;

  // A short list is padded, so that the panel has room for a description and a record.
  constexpr int kMinPanelRows = 15;

  rebuild_menu(metrics);
  const TextRows rows = menu_.rows();
  const int missing_rows = std::max(kMinPanelRows - static_cast<int>(rows.size()), 0);
  const Page page{.title = title_,
                  .body = rows,
                  .key_hints = key_hints(),
                  .width = Page::fit_width(window, metrics.menu_width),
                  .reserved_columns = has_panel ? margin + metrics.panel_width : 0,
                  .reserved_rows = has_panel ? missing_rows : 0};
  const Rect contents = page.draw(canvas, theme, scroll_, menu_.selected_row());
  if (!has_panel) return;
  const Rect beside = area_beside_page(contents, page.reserved_columns);
  draw_panel(canvas, theme, metrics, beside.last_columns(metrics.panel_width).inset(0, -margin));
}

std::string PracticeMenu::success_rate(std::string_view record_name) const {
  const DrillRecord record = app_.store.practice.get().drill_record(record_name);
  return record.tries > 0 ? std::to_string(record.success_percent()) + "%" : "";
}

PracticeEntry PracticeMenu::opener_entry(const ListedOpener& listed) {
  const Opener& opener = listed.opener;
  return {.item = {opener.title, [this, name = opener.name] { open_drill(app_, name); }},
          .description = opener.built_in ? find_drill(opener.name)->description
                                         : "A setup that you have kept.",
          .picture = listed.picture,
          .record_name = opener.record_name(),
          .grade_count = kOpenerGrades};
}

void PracticeMenu::paste_setup(std::string_view text) {
  app_.store.notices.try_or_show(
      [&] { open_setup_drill(app_, Opener::from_text(text), *app_.practice_rules); });
}

void PracticeMenu::list_openers() {
  openers_.clear();
  for (const Opener& opener : app_.store.setups.get().all_openers())
    openers_.push_back({opener, opener_picture(opener), !first_bag_routes(opener).empty()});
}

void PracticeMenu::rebuild_menu(const PracticeMetrics& metrics) {
  entries_ = make_entries();
  std::vector<Menu::Item> items;
  for (const PracticeEntry& entry : entries_) {
    const int gap = entry.starts_group ? metrics.group_gap : metrics.item_gap;
    items.push_back(entry.item);
    if (items.size() > 1) items.back().rows_above.resize(gap);
  }
  menu_.set_items(items);
}

void PracticeMenu::draw_panel(Canvas& canvas, const Theme& theme, const PracticeMetrics& metrics,
                              Rect frame) const {
  const PracticeEntry& entry = selected_entry();
  Rect area = draw_frame(canvas, theme, frame);
  const TextRows record_rows = practice_record_rows(
      app_.store.practice.get().drill_record(entry.record_name), entry.grade_count);
  const Rect record_area =
      area.inset(0, metrics.padding).last_rows(static_cast<int>(record_rows.size()));

  area.take_top(metrics.padding);
  const Rect picture = area.take_top(rows_of(kPracticePictureHeight, metrics.scale));
  area.take_top(1);
  draw_practice_picture(canvas, theme, metrics.scale, picture, entry.picture);
  draw_rows(canvas, theme, area, wrapped_rows(entry.description, area.width, Tone::Text));
  draw_rows(canvas, theme, record_area, record_rows);
}

}  // namespace blocks
