/* For the linker: lays the functions between a key and its frame side by side.

   A key finds the processor cold, and each page of code that it touches costs a walk of the page
   tables. Together these fill seven pages, where apart they lie on thirty. The patterns match
   mangled names. One that matches nothing, or a build without this file, only loses that time.
   They are tried on fast.o and play.o alone, since on every file they would take ten seconds. */
SECTIONS {
  .text.key_path : {
    /* Reading it */
    .build/[fp]*.o(
      .text.*Terminal4wait* .text.*Terminal4poll* .text.*Terminal*read_input* .text.*Terminal3now*
      .text.*Terminal*stalled_since* .text.*App4turn* .text.*App*pass_time* .text.*Notices*expire*
      .text.*Keyboard8deadline* .text.*Keyboard4note* .text.*Keyboard8releases*
      .text.*Decoder4feed* .text.*Decoder6expire* .text.*Report*emplace_backIJEE*
      .text.*construct_at*Report* .text.*App4take* .text.*App*take_*key*
      .text.*App4mark* .text.*App4fits* .text.*Bindings4find* .text.*Bindings*holder*
      .text.*action_for*
      .text.*Keystroke6action*)

    /* Moving the piece */
    .build/[fp]*.o(
      .text.*10PlayScreen3key* .text.*10PlayScreen*observe* .text.*10PlayScreen*update*
      .text.*10PlayScreen*react* .text.*10PlayScreen*pressed* .text.*10PlayScreen*traits*
      .text.*9LiveMatch3key* .text.*9LiveMatch*update* .text.*9LiveMatch*advance_to*
      .text.*9LiveMatch*next_turn* .text.*9LiveMatch*held_up* .text.*9LiveMatch*follow_up*
      .text.*9LiveMatch5press* .text.*9LiveMatch5enter* .text.*Controls5press*
      .text.*9LiveMatch*key_set* .text.*KeyboardPlayer3key* .text.*KeyboardPlayer4play*
      .text.*KeyboardPlayer5press* .text.*KeyboardPlayer3due* .text.*KeyboardPlayer*key_set*
      .text.*8Handling3due* .text.*8Handling*dropping* .text.*fall_period*
      .text.*5Match4over* .text.*5Match*next_frame* .text.*5Match*advance_to* .text.*5Match5apply*
      .text.*5Match*after_step* .text.*5Match*countdown* .text.*4Game*advance_to*
      .text.*4Game5apply*
      .text.*EventLog*since* .text.*Finesse5count* .text.*Engine5apply* .text.*Engine*move_to*
      .text.*blocks4step* .text.*_N_17shifted* .text.*blocks4fits* .text.*blocks5cells*
      .text.*blocks6landed* .text.*Advisor5moved* .text.*cue_for*Action* .text.*Speaker4play*)

    /* Showing it */
    .build/[fp]*.o(
      .text.*App6settle* .text.*ScreenStack6settle* .text.*Console5ready* .text.*App4show*
      .text.*10PlayScreen*draw_piece* .text.*Inside*move_piece* .text.*Inside3lay*
      .text.*Picture3addENS_5Point* .text.*Picture*open_to* .text.*Picture*contains*
      .text.*Picture*draw_tile* .text.*Canvas3put* .text.*Renderer5frame*
      .text.*Renderer*take_changes* .text.*Renderer*write_cell* .text.*Renderer*set_pen*
      .text.*Renderer*put_move* .text.*Renderer4room* .text.*_N_1*put_* .text.*Terminal4send*)

    /* Only while a key is held */
    .build/[fp]*.o(
      .text.*KeyboardPlayer*rates* .text.*blocks8Handling*)
  }
} INSERT BEFORE .text;
