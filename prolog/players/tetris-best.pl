% An rrl model. An action is worth the sum of the rules below, and the best one is played.
% value(Id, Scope, Weight) adds its weight once for each binding of Scope that makes its body true.
:- encoding(utf8).
:- discontiguous value/3.
:- dynamic value/3.
:- if(true).
:- style_check(-singleton), style_check(-no_effect).
:- endif.

rrl_format(2).
rrl_domain(tetris, [width = 10, height = 20]).
rrl_trained([
    learner = forest,
    update = risk,
    seed = 1,
    ridge = 20.0,
    grow_until = 0.6,
    final_gamma = 0.95,
    tilt_from = 0.62,
    episodes = 300,
    samples = 19073466
]).

value(  1, true,  1.2118).
value(  2, true, V) :- after(row_transitions(N)), V is -0.1132 * N.
value(  3, true, V) :- after(column_transitions(N)), V is 0.0004 * N.
value(  4, true, V) :- after(num_holes(N)), V is 0.0416 * N.
value(  5, true, V) :- after(capped_wells(N)), V is -0.0080 * N.
value(  6, true, V) :- after(hole_depth(N)), V is -0.0017 * N.
value(  7, true, V) :- after(rows_with_holes(N)), V is -0.8538 * N.
value(  8, true, V) :- after(roofed_rows(N)), V is -0.0762 * N.
value(  9, true, V) :- after(mean_headroom(N)), V is 0.6093 * N.
value( 10, true, V) :- after(bumpiness(N)), V is -0.0599 * N.
value( 11, true, V) :- after(second_well(N)), V is -0.0303 * N.
value( 12, (column(C), direction(D)),  1.2009) :- neighbour(C, D, X), after(headroom(X, N)), N >= 2.
value( 13, true, -0.1599) :- after(most_headroom(N)), N >= 4.
value( 14, true, -0.1578) :- after(mean_headroom(N)), N >= 1.6.
value( 15, (column(C), direction(_)),  0.4326) :- after(above_lowest(C, N)), N >= 1.
value( 16, (column(C), direction(D)), -0.3985) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 2,
    after(above_lowest(C, M)), M >= 1.
value( 17, (column(C), direction(D)),  0.8243) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 2),
    after(above_lowest(C, M)), M >= 1.
value( 18, true,  0.0563) :-
    after(most_headroom(N)), N >= 4,
    after(rows_with_holes(M)), M >= 7.
value( 19, (column(C), direction(D)), -0.0269) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 2),
    after(lesser_rise(C, M)), M >= 3.
value( 20, true,  0.8490) :- after(mean_headroom(N)), N >= 1.9.
value( 21, after(row(R)), -0.1884) :-
    after(row_above(R, X)), after(row_deepest_cover(X, N)), N >= 2.
value( 22, (column(C), direction(D)),  1.2698) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 2),
    \+ (after(above_lowest(C, M)), M >= 1),
    after(tilt(C, D, K)), K >= 0.
value( 23, after(row(R)), -0.0508) :-
    after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 4.
value( 24, (column(C), direction(_)), -0.2986) :- after(lesser_rise(C, N)), N >= 5.
value( 25, (column(C), direction(_)),  0.0037) :- after(landing_row_holes(C, N)), N >= 1.
value( 26, true,  0.0219) :- after(capped_wells(N)), N >= 2.
value( 27, after(row(R)), -0.0368) :- after(row_above(R, X)), after(row_cells(X, N)), N >= 8.
value( 28, true,  0.1749) :- after(capped_wells(N)), N >= 4.
value( 29, true,  0.2344) :-
    after(mean_headroom(N)), N >= 1.6,
    after(sz_places(M)), M >= 1.
value( 30, (column(C), direction(D)), -0.0303) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 2),
    neighbour(C, D, Y), after(above_mean(Y, M)), M >= 3.
value( 31, after(row(R)), -0.2181) :-
    \+ (after(row_above(R, X)), after(row_deepest_cover(X, N)), N >= 2),
    after(row_hole_rows_above(R, M)), M >= 2.
value( 32, true,  0.1215) :-
    after(most_headroom(N)), N >= 4,
    after(capped_wells(M)), M >= 1.
value( 33, after(row(R)), -0.0503) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 4),
    after(row_below(R, Y)), after(row_hole_rows_above(Y, M)), M >= 3.
value( 34, (column(C), direction(D)),  0.0034) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 2),
    \+ (after(above_lowest(C, M)), M >= 1),
    after(tilt(C, D, K)), K >= 0,
    after(cover(C, L)), L >= 1.
value( 35, after(row(R)),  0.1304) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 4),
    after(row_below(R, Y)), after(row_hole_rows_above(Y, M)), M >= 1.
value( 36, (column(C), direction(D)), -0.0025) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 2),
    \+ (neighbour(C, D, Y), after(above_mean(Y, M)), M >= 3),
    neighbour(C, D, Z), after(rise(Z, D, K)), K >= 0.
value( 37, after(row(R)), -0.2036) :-
    \+ (after(row_above(R, X)), after(row_deepest_cover(X, N)), N >= 2),
    \+ (after(row_hole_rows_above(R, M)), M >= 2),
    after(row_hole_rows_above(R, K)), K >= 1.
value( 38, after(row(R)), -0.0227) :-
    after(row_above(R, X)), after(row_cells(X, N)), N >= 8,
    after(row_above(R, Y)), after(row_deepest_cover(Y, M)), M >= 4.
value( 39, true, -0.0340) :-
    after(most_headroom(N)), N >= 4,
    \+ (after(rows_with_holes(M)), M >= 7),
    after(capped_wells(K)), K >= 5.
value( 40, true,  0.0546) :-
    after(most_headroom(N)), N >= 4,
    after(capped_wells(M)), M >= 3.
value( 41, true, -0.1872) :- after(capped_wells(N)), N >= 6.
value( 42, (column(C), direction(D)), -0.0207) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 2),
    \+ (neighbour(C, D, Y), after(above_mean(Y, M)), M >= 3),
    neighbour(C, D, Z), after(lesser_rise(Z, K)), K >= -1.
value( 43, (column(C), direction(_)), -0.0291) :- after(above_lowest(C, N)), N >= 9.
value( 44, (column(C), direction(D)), -0.0301) :- neighbour(C, D, X), after(headroom(X, N)), N >= 3.
value( 45, (column(C), direction(D)), -0.0089) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 2),
    neighbour(C, D, Y), after(headroom(Y, M)), M >= 1.
value( 46, (column(C), direction(D)), -0.0191) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 3),
    neighbour(C, D, Y), after(above_lowest(Y, M)), M >= 4.
value( 47, (column(C), direction(D)), -0.0168) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 2),
    neighbour(C, D, Y), after(above_mean(Y, M)), M >= 4.
value( 48, (column(C), direction(D)), -0.0068) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 2),
    \+ (neighbour(C, D, Y), after(above_mean(Y, M)), M >= 3),
    after(wall_distance(C, K)), K >= 4.
value( 49, true, -0.0711) :- after(capped_wells(N)), N >= 7.
value( 50, after(row(R)), -0.0718) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 4),
    after(row_below(R, Y)), after(row_hole_rows_above(Y, M)), M >= 1,
    after(row_below(R, Z)), after(row_holes(Z, K)), K >= 1.
value( 51, (column(C), direction(D)), -0.0094) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 1),
    neighbour(C, D, Y), after(above_mean(Y, M)), M >= 2.
value( 52, (column(C), direction(D)),  0.0036) :-
    \+ (after(above_lowest(C, N)), N >= 1),
    neighbour(C, D, X), after(holes(X, M)), M >= 2.
value( 53, true, -0.0329) :-
    after(capped_wells(N)), N >= 6,
    after(row_transitions(M)), M >= 30.
value( 54, (column(C), direction(D)), -0.0061) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 3),
    neighbour(C, D, Y), after(above_mean(Y, M)), M >= 1.
value( 55, true,  0.1539) :-
    after(capped_wells(N)), N >= 6,
    after(rows_with_holes(M)), M >= 3.
value( 56, (column(C), direction(D)),  0.0081) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 2),
    \+ (neighbour(C, D, Y), after(above_mean(Y, M)), M >= 4),
    neighbour(C, D, Z), after(landing_row_cells(Z, K)), K >= 3.
value( 57, true, -0.0292) :-
    after(mean_headroom(N)), N >= 1.6,
    after(sz_places(M)), M >= 1,
    after(column_transitions(K)), K >= 20.
value( 58, (column(C), direction(D)), -0.0118) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 2),
    \+ (neighbour(C, D, Y), after(above_mean(Y, M)), M >= 3),
    \+ (neighbour(C, D, Z), after(lesser_rise(Z, K)), K >= -1),
    neighbour(C, D, W), after(above_lowest(W, L)), L >= 6.
value( 59, (column(C), direction(D)),  0.0216) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 2),
    \+ (neighbour(C, D, Y), after(above_mean(Y, M)), M >= 3),
    neighbour(C, D, Z), after(lesser_rise(Z, K)), K >= 1.
value( 60, (column(C), direction(D)), -0.0160) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 3),
    \+ (neighbour(C, D, Y), after(above_lowest(Y, M)), M >= 4),
    neighbour(C, D, Z), after(height_canyon(Z, K)), K >= 1.
value( 61, true, -0.1531) :-
    after(most_headroom(N)), N >= 4,
    \+ (after(rows_with_holes(M)), M >= 7),
    after(capped_wells(K)), K >= 16.
value( 62, (column(C), direction(D)),  0.0138) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 2),
    after(landing_row_cells(C, M)), M >= 4.
value( 63, true, -0.1673) :-
    after(mean_headroom(N)), N >= 1.9,
    after(capped_wells(M)), M >= 13.
value( 64, (column(C), direction(D)), -0.0372) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 3),
    neighbour(C, D, Y), after(above_mean(Y, M)), M >= 1,
    after(landing_row_holes(C, K)), K >= 1.
value( 65, after(row(R)), -0.0822) :-
    \+ (after(row_above(R, X)), after(row_deepest_cover(X, N)), N >= 2),
    \+ (after(row_hole_rows_above(R, M)), M >= 2),
    after(row_above(R, Y)), after(row_below_highest(Y, K)), K >= 6.
value( 66, true,  0.0154) :-
    after(capped_wells(N)), N >= 6,
    after(rows_with_holes(M)), M >= 3,
    after(row_transitions(K)), K >= 28.
value( 67, (column(C), direction(D)),  0.0203) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 2),
    neighbour(C, D, Y), after(hole_rows_over_hole(Y, M)), M >= 1.
value( 68, (column(C), direction(D)),  0.0087) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 2),
    \+ (after(landing_row_cells(C, M)), M >= 4),
    neighbour(C, D, Y), after(landing_row_cells(Y, K)), K >= 2.
value( 69, true,  0.0016) :-
    after(capped_wells(N)), N >= 6,
    after(rows_with_holes(M)), M >= 3,
    after(sz_places(K)), K >= 2.
value( 70, (column(C), direction(D)), -0.0112) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 3),
    neighbour(C, D, Y), after(greater_rise(Y, M)), M >= 0.
value( 71, true, -0.0879) :-
    after(most_headroom(N)), N >= 4,
    \+ (after(rows_with_holes(M)), M >= 7),
    after(capped_wells(K)), K >= 10.
value( 72, true,  0.0507) :-
    after(most_headroom(N)), N >= 4,
    \+ (after(rows_with_holes(M)), M >= 7),
    \+ (after(capped_wells(K)), K >= 5),
    after(rows_with_holes(L)), L >= 2.
value( 73, (column(C), direction(D)), -0.0151) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 3),
    \+ (neighbour(C, D, Y), after(above_lowest(Y, M)), M >= 4),
    \+ (neighbour(C, D, Z), after(height_canyon(Z, K)), K >= 1),
    neighbour(C, D, W), after(lesser_rise(W, L)), L >= 0.
value( 74, (column(C), direction(D)),  0.0520) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 3),
    neighbour(C, D, Y), after(above_lowest(Y, M)), M >= 4,
    after(hole_rows_over_top(C, K)), K >= 1.
value( 75, (column(C), direction(D)),  0.0116) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 2),
    \+ (neighbour(C, D, Y), after(above_mean(Y, M)), M >= 3),
    \+ (neighbour(C, D, Z), after(rise(Z, D, K)), K >= 0),
    after(tilt(C, D, L)), L >= 2.
value( 76, (column(C), direction(D)), -0.0489) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 3),
    neighbour(C, D, Y), after(above_mean(Y, M)), M >= 1,
    after(landing_row_cells(C, K)), K >= 7.
value( 77, (column(C), direction(D)), -0.0140) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 2,
    \+ (after(above_lowest(C, M)), M >= 1),
    after(hole_rows_over_hole(C, K)), K >= 1.
value( 78, (column(C), direction(D)), -0.0105) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 2),
    \+ (neighbour(C, D, Y), after(above_mean(Y, M)), M >= 3),
    neighbour(C, D, Z), after(landing_row_cells(Z, K)), K >= 4.
value( 79, (column(C), direction(D)),  0.0037) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 3),
    neighbour(C, D, Y), after(above_mean(Y, M)), M >= 1,
    \+ (after(landing_row_cells(C, K)), K >= 7),
    neighbour(C, D, Z), after(below_highest(Z, L)), L >= 2.
value( 80, true,  0.0731) :-
    after(capped_wells(N)), N >= 6,
    after(rows_with_holes(M)), M >= 3,
    \+ (after(row_transitions(K)), K >= 28),
    after(row_transitions(L)), L >= 26.
value( 81, (column(C), direction(D)), -0.0023) :-
    after(landing_row_holes(C, N)), N >= 1,
    neighbour(C, D, X), after(lesser_rise(X, M)), M >= 0.
value( 82, (column(C), direction(D)), -0.0051) :-
    after(above_lowest(C, N)), N >= 9,
    after(rise_behind(C, D, M)), M >= 0.
value( 83, true,  0.0128) :-
    after(rows_with_holes(N)), N >= 3,
    after(capped_wells(M)), M >= 8.
value( 84, (column(C), direction(D)),  0.0045) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 2,
    after(above_lowest(C, M)), M >= 1,
    after(greater_rise(C, K)), K >= 1.
value( 85, true,  0.0497) :-
    after(mean_headroom(N)), N >= 1.6,
    after(sz_places(M)), M >= 1,
    \+ (after(column_transitions(K)), K >= 20),
    after(roofed_rows(L)), L >= 2.
value( 86, true, -0.2618) :-
    after(mean_headroom(N)), N >= 1.9,
    after(capped_wells(M)), M >= 11.
value( 87, (column(C), direction(D)), -0.0093) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 3),
    neighbour(C, D, Y), after(above_lowest(Y, M)), M >= 4,
    after(wall_distance(C, K)), K >= 3.
value( 88, (column(C), direction(_)),  0.0323) :- after(headroom(C, N)), N >= 4.
value( 89, (column(C), direction(D)), -0.0363) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 3),
    neighbour(C, D, Y), after(above_mean(Y, M)), M >= 1,
    neighbour(C, D, Z), after(open_hole(Z)).
value( 90, (column(C), direction(D)),  0.0437) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 1),
    neighbour(C, D, Y), after(cover(Y, M)), M >= 1.
value( 91, true, -0.0072) :-
    after(most_headroom(N)), N >= 4,
    \+ (after(rows_with_holes(M)), M >= 7),
    after(capped_wells(K)), K >= 5,
    after(row_transitions(L)), L >= 32.
value( 92, true,  0.0129) :-
    after(capped_wells(N)), N >= 7,
    after(hole_depth(M)), M >= 8.
value( 93, (column(C), direction(D)),  1.3244) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 2),
    \+ (after(above_lowest(C, M)), M >= 1),
    \+ (after(tilt(C, D, K)), K >= 0),
    neighbour(C, D, Y), after(hole_rows_over_top(Y, L)), L >= 0.
value( 94, true,  0.0082) :-
    after(mean_headroom(N)), N >= 1.6,
    after(sz_places(M)), M >= 1,
    \+ (after(column_transitions(K)), K >= 20),
    after(roofed_rows(L)), L >= 2,
    after(row_transitions(J)), J >= 26.
value( 95, after(row(R)),  0.0169) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 4),
    after(row_below(R, Y)), after(row_hole_rows_above(Y, M)), M >= 3,
    after(row_deepest_cover(R, K)), K >= 4.
value( 96, true, -0.0678) :-
    after(mean_headroom(N)), N >= 1.6,
    after(sz_places(M)), M >= 1,
    \+ (after(column_transitions(K)), K >= 20),
    after(roofed_rows(L)), L >= 2,
    after(row_transitions(J)), J >= 28.
value( 97, (column(C), direction(_)),  0.1070) :-
    after(landing_row_holes(C, N)), N >= 1,
    after(height_canyon(C, M)), M >= 2.
value( 98, true,  0.2573) :-
    \+ (after(capped_wells(N)), N >= 4),
    after(column_transitions(M)), M >= 12.
value( 99, (column(C), direction(_)), -0.0192) :- after(open_hole(C)).
value(100, (column(C), direction(D)), -0.0480) :-
    after(headroom(C, N)), N >= 4,
    neighbour(C, D, X), after(open_hole(X)).
value(101, (column(C), direction(D)), -0.0332) :-
    \+ (after(headroom(C, N)), N >= 4),
    neighbour(C, D, X), after(open_hole(X)).
value(102, true,  0.0618) :-
    after(capped_wells(N)), N >= 4,
    after(unit_steps(M)), M >= 3.
value(103, true, -0.1255) :-
    after(mean_headroom(N)), N >= 1.9,
    after(row_transitions(M)), M >= 34.
value(104, true, -0.4615) :-
    after(most_headroom(N)), N >= 4,
    \+ (after(rows_with_holes(M)), M >= 7),
    after(deep_wells(K)), K >= 1.
value(105, true, -0.0063) :-
    after(capped_wells(N)), N >= 6,
    after(mean_headroom(M)), M >= 5.1.
value(106, after(row(R)), -0.0837) :-
    after(row_above(R, X)), after(row_cells(X, N)), N >= 8,
    \+ (after(row_above(R, Y)), after(row_deepest_cover(Y, M)), M >= 4),
    after(row_cells(R, K)), K >= 9.
value(107, true,  0.0282) :-
    after(rows_with_holes(N)), N >= 3,
    after(row_transitions(M)), M >= 28,
    after(capped_wells(K)), K >= 13.
value(108, (column(C), direction(D)),  0.0206) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 2),
    \+ (neighbour(C, D, Y), after(above_mean(Y, M)), M >= 4),
    \+ (neighbour(C, D, Z), after(landing_row_cells(Z, K)), K >= 3),
    after(hole_rows_over_top(C, L)), L >= 2.
value(109, (column(C), direction(D)),  0.0084) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 2),
    \+ (neighbour(C, D, Y), after(above_mean(Y, M)), M >= 3),
    neighbour(C, D, Z), after(rise(Z, D, K)), K >= 0,
    after(hole_rows_over_top(C, L)), L >= 1.
value(110, (column(C), direction(D)),  0.0720) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 3),
    neighbour(C, D, Y), after(above_mean(Y, M)), M >= 1,
    after(landing_row_cells(C, K)), K >= 7,
    after(rise_behind(C, D, L)), L >= 0.
value(111, after(row(R)), -0.0390) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 4),
    after(row_above(R, Y)), after(row_below_highest(Y, M)), M >= 8.
value(112, (column(C), direction(D)), -0.0016) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 2,
    after(above_lowest(C, M)), M >= 1,
    after(headroom(C, K)), K >= 8.
value(113, (column(C), direction(D)),  0.0155) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 2,
    after(above_lowest(C, M)), M >= 1,
    after(hole_rows_over_top(C, K)), K >= 1.
value(114, after(row(R)), -0.0629) :-
    after(row_above(R, X)), after(row_deepest_cover(X, N)), N >= 2,
    after(row_cover(R, M)), M >= 1.
value(115, (column(C), direction(D)),  0.0058) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 3),
    neighbour(C, D, Y), after(above_mean(Y, M)), M >= 1,
    after(tilt(C, D, K)), K >= 1.
value(116, (column(C), direction(D)),  0.0074) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 3),
    neighbour(C, D, Y), after(hole_rows_over_hole(Y, M)), M >= 3.
value(117, (column(C), direction(D)), -0.0382) :-
    \+ (after(above_lowest(C, N)), N >= 1),
    neighbour(C, D, X), after(greater_rise(X, M)), M >= 1.
value(118, (column(C), direction(D)),  0.0746) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 2,
    \+ (after(above_lowest(C, M)), M >= 1),
    neighbour(C, D, Y), after(greater_rise(Y, K)), K >= 1.
value(119, true,  0.1795) :-
    after(capped_wells(N)), N >= 6,
    \+ (after(rows_with_holes(M)), M >= 3),
    after(least_headroom(K)), K >= 4.
value(120, true,  0.0479) :-
    \+ (after(capped_wells(N)), N >= 4),
    \+ (after(column_transitions(M)), M >= 12),
    after(row_transitions(K)), K >= 24.
value(121, true, -0.0707) :- after(capped_wells(N)), N >= 9.
value(122, true, -0.0535) :-
    after(mean_headroom(N)), N >= 1.9,
    \+ (after(capped_wells(M)), M >= 11),
    after(roofed_rows(K)), K >= 4.
value(123, after(row(R)),  0.1293) :-
    after(row_above(R, X)), after(row_cells(X, N)), N >= 8,
    \+ (after(row_above(R, Y)), after(row_deepest_cover(Y, M)), M >= 4),
    \+ (after(row_cells(R, K)), K >= 9),
    after(row_below(R, Z)), after(row_above_lowest(Z, L)), L >= 1.
value(124, (column(C), direction(D)),  0.0734) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 2,
    after(above_lowest(C, M)), M >= 1,
    after(greater_rise(C, K)), K >= 1,
    neighbour(C, D, Y), after(rise(Y, D, L)), L >= 2.
value(125, (column(C), direction(D)), -0.0923) :-
    after(landing_row_holes(C, N)), N >= 1,
    neighbour(C, D, X), after(lesser_rise(X, M)), M >= 0,
    neighbour(C, D, Y), after(height_canyon(Y, K)), K >= 2.
value(126, (column(C), direction(D)),  0.0011) :-
    \+ (after(headroom(C, N)), N >= 4),
    \+ (neighbour(C, D, X), after(open_hole(X))),
    neighbour(C, D, Y), after(wall_distance(Y, M)), M >= 4.
value(127, (column(C), direction(D)), -0.0541) :-
    after(headroom(C, N)), N >= 4,
    \+ (neighbour(C, D, X), after(open_hole(X))),
    after(holes(C, M)), M >= 1.
value(128, true, -0.0449) :-
    after(mean_headroom(N)), N >= 1.6,
    after(sz_places(M)), M >= 1,
    \+ (after(column_transitions(K)), K >= 20),
    after(roofed_rows(L)), L >= 2,
    \+ (after(row_transitions(J)), J >= 28),
    after(row_transitions(N1)), N1 >= 24.
value(129, (column(C), direction(_)),  0.0141) :-
    after(headroom(C, N)), N >= 4,
    after(height_canyon(C, M)), M >= 2.
value(130, true,  0.0714) :-
    after(most_headroom(N)), N >= 4,
    \+ (after(capped_wells(M)), M >= 3),
    after(bumpiness(K)), K >= 9.
value(131, after(row(R)),  0.0352) :-
    after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 4,
    after(row_below(R, Y)), after(row_holes(Y, M)), M >= 2.
value(132, true, -0.0431) :-
    after(rows_with_holes(N)), N >= 3,
    after(capped_wells(M)), M >= 13,
    after(row_transitions(K)), K >= 34.
value(133, (column(C), direction(D)), -0.0090) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 2,
    after(above_lowest(C, M)), M >= 1,
    \+ (after(headroom(C, K)), K >= 8),
    after(holes(C, L)), L >= 1.
value(134, true,  0.1444) :-
    after(most_headroom(N)), N >= 4,
    \+ (after(rows_with_holes(M)), M >= 7),
    after(capped_wells(K)), K >= 16,
    after(rows_with_holes(L)), L >= 5.
value(135, after(row(R)), -0.0118) :-
    \+ (after(row_above(R, X)), after(row_deepest_cover(X, N)), N >= 2),
    after(row_deepest_cover(R, M)), M >= 3.
value(136, (column(C), direction(D)), -0.0319) :-
    after(landing_row_holes(C, N)), N >= 1,
    \+ (neighbour(C, D, X), after(lesser_rise(X, M)), M >= 0),
    neighbour(C, D, Y), after(landing_row_cells(Y, K)), K >= 8.
value(137, true,  0.0779) :-
    \+ (after(capped_wells(N)), N >= 4),
    \+ (after(column_transitions(M)), M >= 12),
    after(row_transitions(K)), K >= 26.
value(138, true,  0.1922) :-
    after(mean_headroom(N)), N >= 1.9,
    after(flat_pairs(M)), M >= 2.
value(139, true, -0.0144) :-
    after(most_headroom(N)), N >= 4,
    \+ (after(rows_with_holes(M)), M >= 7),
    after(flat_pairs(K)), K >= 2.
value(140, true, -0.1356) :-
    after(mean_headroom(N)), N >= 1.9,
    \+ (after(capped_wells(M)), M >= 13),
    after(capped_wells(K)), K >= 8.
value(141, true,  0.1620) :-
    after(most_headroom(N)), N >= 4,
    \+ (after(rows_with_holes(M)), M >= 7),
    \+ (after(capped_wells(K)), K >= 16),
    after(flat_pairs(L)), L >= 1.
value(142, (column(C), direction(D)),  0.0557) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 2,
    after(above_lowest(C, M)), M >= 1,
    \+ (after(greater_rise(C, K)), K >= 1),
    neighbour(C, D, Y), after(rise(Y, D, L)), L >= 2.
value(143, (column(C), direction(D)),  0.0045) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 2),
    \+ (after(landing_row_cells(C, M)), M >= 4),
    after(below_highest(C, K)), K >= 2.
value(144, (column(C), direction(_)),  0.0060) :- after(hole_rows_over_hole(C, N)), N >= 5.
value(145, true,  0.1041) :-
    \+ (after(mean_headroom(N)), N >= 1.9),
    after(roofed_rows(M)), M >= 7.
value(146, true, -0.0766) :-
    after(mean_headroom(N)), N >= 1.9,
    \+ (after(capped_wells(M)), M >= 13),
    after(roofed_rows(K)), K >= 3.
value(147, (column(C), direction(_)),  0.0400) :-
    after(landing_row_holes(C, N)), N >= 1,
    \+ (after(height_canyon(C, M)), M >= 2),
    after(greater_rise(C, K)), K >= 2.
value(148, true,  0.0179) :-
    after(mean_headroom(N)), N >= 1.6,
    \+ (after(column_transitions(M)), M >= 20),
    after(roofed_rows(K)), K >= 2,
    after(sz_places(L)), L >= 2.
value(149, (column(C), direction(D)), -0.0045) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 2),
    \+ (after(above_lowest(C, M)), M >= 1),
    after(height_canyon(C, K)), K >= 2.
value(150, (column(C), direction(D)),  0.0320) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 3),
    after(landing_row_cells(C, M)), M >= 8.
value(151, (column(C), direction(D)),  0.0023) :-
    after(headroom(C, N)), N >= 4,
    \+ (neighbour(C, D, X), after(open_hole(X))),
    after(holes(C, M)), M >= 1,
    neighbour(C, D, Y), after(wid_canyon(Y, K)), K >= 1.
value(152, (column(C), direction(D)),  0.0044) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 3),
    neighbour(C, D, Y), after(above_mean(Y, M)), M >= 1,
    after(rise_behind(C, D, K)), K >= -1.
value(153, (column(C), direction(D)), -0.0232) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 2),
    \+ (after(landing_row_cells(C, M)), M >= 4),
    neighbour(C, D, Y), after(above_lowest(Y, K)), K >= 7.
value(154, after(row(R)),  0.0192) :- after(row_above_lowest(R, N)), N >= 7.
value(155, true,  0.1523) :-
    after(mean_headroom(N)), N >= 1.9,
    \+ (after(capped_wells(M)), M >= 13),
    after(unit_steps(K)), K >= 2.
value(156, (column(C), direction(D)), -0.1099) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 2,
    after(above_lowest(C, M)), M >= 1,
    \+ (after(greater_rise(C, K)), K >= 1),
    neighbour(C, D, Y), after(rise(Y, D, L)), L >= 2,
    after(second_rise(C, D, J)), J >= 1.
value(157, (column(C), direction(D)), -0.0353) :-
    after(headroom(C, N)), N >= 4,
    after(height_canyon(C, M)), M >= 2,
    after(second_rise(C, D, K)), K >= 1.
value(158, true,  0.0469) :-
    after(mean_headroom(N)), N >= 1.6,
    after(sz_places(M)), M >= 1,
    after(second_well(K)), K >= 1.
value(159, (column(C), direction(D)),  0.0163) :-
    after(headroom(C, N)), N >= 4,
    \+ (neighbour(C, D, X), after(open_hole(X))),
    after(holes(C, M)), M >= 1,
    after(hole_rows_over_top(C, K)), K >= 1.
value(160, (column(C), direction(D)), -0.0550) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 2,
    after(above_lowest(C, M)), M >= 1,
    after(greater_rise(C, K)), K >= 1,
    \+ (neighbour(C, D, Y), after(rise(Y, D, L)), L >= 2),
    neighbour(C, D, Z), after(greater_rise(Z, J)), J >= 2.
value(161, true, -0.0861) :-
    after(most_headroom(N)), N >= 4,
    \+ (after(rows_with_holes(M)), M >= 7),
    \+ (after(capped_wells(K)), K >= 16),
    after(unit_steps(L)), L >= 6.
value(162, after(row(R)), -0.0204) :-
    after(row_above(R, X)), after(row_cells(X, N)), N >= 8,
    \+ (after(row_above(R, Y)), after(row_deepest_cover(Y, M)), M >= 4),
    after(row_above(R, Z)), after(row_above_lowest(Z, K)), K >= 4.
value(163, (column(C), direction(D)),  0.0737) :-
    after(landing_row_holes(C, N)), N >= 1,
    \+ (neighbour(C, D, X), after(lesser_rise(X, M)), M >= 0),
    after(lesser_rise(C, K)), K >= 1.
value(164, (column(C), direction(D)), -0.0067) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 3),
    \+ (neighbour(C, D, Y), after(greater_rise(Y, M)), M >= 0),
    after(landing_row_cells(C, K)), K >= 5.
value(165, after(row(R)), -0.1033) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 4),
    \+ (after(row_below(R, Y)), after(row_hole_rows_above(Y, M)), M >= 1),
    after(row_below(R, Z)), after(row_cover(Z, K)), K >= 2.
value(166, (column(C), direction(D)),  0.0038) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 2),
    \+ (after(lesser_rise(C, M)), M >= 3),
    after(above_mean(C, K)), K >= 3.
value(167, true,  0.0525) :-
    after(capped_wells(N)), N >= 2,
    after(sz_places(M)), M >= 2.
value(168, (column(C), direction(D)), -0.0840) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 2,
    after(above_lowest(C, M)), M >= 1,
    \+ (after(greater_rise(C, K)), K >= 1),
    neighbour(C, D, Y), after(rise(Y, D, L)), L >= 2,
    after(second_rise(C, D, J)), J >= 1,
    neighbour(C, D, Z), after(height_canyon(Z, N1)), N1 >= 2.
value(169, (column(C), direction(D)),  0.0471) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 2,
    after(above_lowest(C, M)), M >= 1,
    \+ (after(greater_rise(C, K)), K >= 1),
    neighbour(C, D, Y), after(rise(Y, D, L)), L >= 2,
    after(rise_behind(C, D, J)), J >= 0.
value(170, after(row(R)), -0.0817) :-
    after(row_above(R, X)), after(row_cells(X, N)), N >= 8,
    after(row_above(R, Y)), after(row_deepest_cover(Y, M)), M >= 4,
    after(row_cells(R, K)), K >= 9.
value(171, true,  0.0329) :-
    after(most_headroom(N)), N >= 4,
    \+ (after(rows_with_holes(M)), M >= 7),
    after(capped_wells(K)), K >= 10,
    after(num_holes(L)), L >= 2.
value(172, (column(C), direction(D)),  0.0066) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 2,
    after(above_lowest(C, M)), M >= 1,
    after(headroom(C, K)), K >= 9.
value(173, (column(C), direction(D)),  0.0133) :-
    \+ (after(above_lowest(C, N)), N >= 1),
    \+ (neighbour(C, D, X), after(holes(X, M)), M >= 2),
    neighbour(C, D, Y), after(above_lowest(Y, K)), K >= 1.
value(174, (column(C), direction(D)), -0.0338) :-
    \+ (after(above_lowest(C, N)), N >= 1),
    neighbour(C, D, X), after(greater_rise(X, M)), M >= 1,
    neighbour(C, D, Y), after(above_mean(Y, K)), K >= 0.
value(175, (column(C), direction(_)),  0.0038) :-
    after(headroom(C, N)), N >= 4,
    after(height_canyon(C, M)), M >= 2,
    after(above_mean(C, K)), K >= 0.
value(176, after(row(R)), -0.0526) :-
    \+ (after(row_above(R, X)), after(row_deepest_cover(X, N)), N >= 2),
    \+ (after(row_hole_rows_above(R, M)), M >= 2),
    after(row_deepest_cover(R, K)), K >= 3.
value(177, (column(C), direction(D)), -0.0199) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 2,
    after(above_lowest(C, M)), M >= 1,
    after(greater_rise(C, K)), K >= 1,
    neighbour(C, D, Y), after(rise(Y, D, L)), L >= 2,
    after(landing_row_cells(C, J)), J >= 8.
value(178, (column(C), direction(D)), -0.1528) :-
    after(headroom(C, N)), N >= 4,
    after(height_canyon(C, M)), M >= 2,
    after(second_rise(C, D, K)), K >= 1,
    after(landing_row_cells(C, L)), L >= 9.
value(179, true,  0.0225) :-
    after(capped_wells(N)), N >= 9,
    after(rows_with_holes(M)), M >= 4.
value(180, (column(C), direction(D)),  0.0195) :-
    after(headroom(C, N)), N >= 4,
    \+ (neighbour(C, D, X), after(open_hole(X))),
    after(holes(C, M)), M >= 1,
    after(landing_row_cells(C, K)), K >= 7.
value(181, (column(C), direction(_)),  0.0052) :-
    after(above_lowest(C, N)), N >= 1,
    after(headroom(C, M)), M >= 7.
value(182, (column(C), direction(D)),  0.0692) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 3),
    neighbour(C, D, Y), after(above_mean(Y, M)), M >= 1,
    \+ (after(landing_row_holes(C, K)), K >= 1),
    after(hole_rows_over_top(C, L)), L >= 1.
value(183, true, -0.1497) :-
    after(mean_headroom(N)), N >= 1.9,
    \+ (after(capped_wells(M)), M >= 11),
    after(row_transitions(K)), K >= 24.
value(184, true, -0.1193) :-
    after(mean_headroom(N)), N >= 1.9,
    after(flat_pairs(M)), M >= 2,
    after(row_transitions(K)), K >= 26.
value(185, true, -0.1691) :-
    after(mean_headroom(N)), N >= 1.9,
    after(row_transitions(M)), M >= 30.
value(186, (column(C), direction(D)),  0.0248) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 2,
    after(above_lowest(C, M)), M >= 1,
    \+ (after(greater_rise(C, K)), K >= 1),
    neighbour(C, D, Y), after(rise(Y, D, L)), L >= 2,
    after(second_rise(C, D, J)), J >= 1,
    neighbour(C, D, Z), after(above_mean(Z, N1)), N1 >= 0.
value(187, (column(C), direction(D)), -0.0288) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 3),
    neighbour(C, D, Y), after(above_mean(Y, M)), M >= 1,
    \+ (neighbour(C, D, Z), after(open_hole(Z))),
    after(above_lowest(C, K)), K >= 6.
value(188, after(row(R)), -0.0613) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 4),
    \+ (after(row_below(R, Y)), after(row_hole_rows_above(Y, M)), M >= 3),
    after(row_cover(R, K)), K >= 3.
value(189, (column(C), direction(D)), -0.0203) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 2,
    after(above_lowest(C, M)), M >= 1,
    \+ (after(greater_rise(C, K)), K >= 1),
    \+ (neighbour(C, D, Y), after(rise(Y, D, L)), L >= 2),
    neighbour(C, D, Z), after(rise(Z, D, J)), J >= 1.
value(190, (column(C), direction(D)),  0.0267) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 2,
    after(above_lowest(C, M)), M >= 1,
    neighbour(C, D, Y), after(landing_row_cells(Y, K)), K >= 9.
value(191, (column(C), direction(D)),  0.0414) :-
    after(landing_row_holes(C, N)), N >= 1,
    \+ (neighbour(C, D, X), after(lesser_rise(X, M)), M >= 0),
    \+ (neighbour(C, D, Y), after(landing_row_cells(Y, K)), K >= 8),
    neighbour(C, D, Z), after(landing_row_cells(Z, L)), L >= 7.
value(192, (column(C), direction(D)), -0.0369) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 2,
    after(above_lowest(C, M)), M >= 1,
    after(greater_rise(C, K)), K >= 1,
    neighbour(C, D, Y), after(rise(Y, D, L)), L >= 2,
    \+ (after(landing_row_cells(C, J)), J >= 8),
    after(landing_row_cells(C, N1)), N1 >= 7.
value(193, (column(C), direction(D)),  0.0254) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 2,
    after(above_lowest(C, M)), M >= 1,
    \+ (after(greater_rise(C, K)), K >= 1),
    after(landing_row_cells(C, L)), L >= 7.
value(194, true,  0.0192) :-
    after(most_headroom(N)), N >= 4,
    \+ (after(rows_with_holes(M)), M >= 7),
    \+ (after(capped_wells(K)), K >= 16),
    after(flat_pairs(L)), L >= 1,
    after(unit_steps(J)), J >= 3.
value(195, (column(C), direction(D)),  0.0208) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 2,
    after(greater_rise(C, M)), M >= 1,
    after(above_lowest(C, K)), K >= 3.
value(196, (column(C), direction(D)), -0.0416) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 2,
    after(above_lowest(C, M)), M >= 1,
    \+ (after(greater_rise(C, K)), K >= 1),
    neighbour(C, D, Y), after(rise(Y, D, L)), L >= 2,
    neighbour(C, D, Z), after(landing_row_cells(Z, J)), J >= 3.
value(197, (column(C), direction(D)), -0.0318) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 2,
    after(above_lowest(C, M)), M >= 1,
    after(greater_rise(C, K)), K >= 1,
    neighbour(C, D, Y), after(rise(Y, D, L)), L >= 2,
    neighbour(C, D, Z), after(landing_row_cells(Z, J)), J >= 5.
value(198, after(row(R)),  0.0169) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 4),
    after(row_below(R, Y)), after(row_hole_rows_above(Y, M)), M >= 1,
    after(row_above(R, Z)), after(row_cells(Z, K)), K >= 9.
value(199, (column(C), direction(_)),  0.0352) :-
    after(headroom(C, N)), N >= 4,
    after(height_canyon(C, M)), M >= 2,
    after(landing_row_cells(C, K)), K >= 6.
value(200, (column(C), direction(D)),  0.0984) :-
    after(headroom(C, N)), N >= 4,
    neighbour(C, D, X), after(open_hole(X)),
    after(height_canyon(C, M)), M >= 3.
value(201, (column(C), direction(D)),  0.0062) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 2,
    after(above_lowest(C, M)), M >= 1,
    \+ (after(headroom(C, K)), K >= 8),
    \+ (after(holes(C, L)), L >= 1),
    neighbour(C, D, Y), after(landing_row_cells(Y, J)), J >= 5.
value(202, (column(C), direction(D)),  0.0392) :-
    after(headroom(C, N)), N >= 4,
    after(height_canyon(C, M)), M >= 2,
    after(second_rise(C, D, K)), K >= 1,
    neighbour(C, D, X), after(landing_row_cells(X, L)), L >= 5.
value(203, (column(C), direction(D)),  0.0332) :-
    after(landing_row_holes(C, N)), N >= 1,
    after(second_rise(C, D, M)), M >= 2.
value(204, (column(C), direction(D)),  0.0763) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 2,
    after(above_lowest(C, M)), M >= 1,
    \+ (after(greater_rise(C, K)), K >= 1),
    \+ (neighbour(C, D, Y), after(rise(Y, D, L)), L >= 1),
    after(landing_row_cells(C, J)), J >= 6.
value(205, after(row(R)),  0.1515) :-
    after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 4,
    after(row_above_lowest(R, M)), M >= 0.
value(206, (column(C), direction(_)),  0.0037) :-
    after(headroom(C, N)), N >= 4,
    \+ (after(height_canyon(C, M)), M >= 2),
    after(hole_rows_over_hole(C, K)), K >= 1.
value(207, (column(C), direction(D)), -0.0295) :-
    after(above_lowest(C, N)), N >= 1,
    \+ (after(headroom(C, M)), M >= 8),
    \+ (after(holes(C, K)), K >= 1),
    neighbour(C, D, X), after(headroom(X, L)), L >= 10.
value(208, true, -0.0706) :-
    after(mean_headroom(N)), N >= 1.9,
    \+ (after(capped_wells(M)), M >= 8),
    after(hole_depth(K)), K >= 2.
value(209, after(row(R)),  0.0676) :-
    \+ (after(row_above(R, X)), after(row_deepest_cover(X, N)), N >= 2),
    \+ (after(row_hole_rows_above(R, M)), M >= 2),
    after(row_cells(R, K)), K >= 7.
value(210, after(row(R)),  0.0735) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 4),
    \+ (after(row_below(R, Y)), after(row_hole_rows_above(Y, M)), M >= 3),
    after(row_cover(R, K)), K >= 3,
    after(row_above(R, Z)), after(row_holes(Z, L)), L >= 1.
value(211, (column(C), direction(D)),  0.0323) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 2,
    after(above_lowest(C, M)), M >= 1,
    \+ (after(greater_rise(C, K)), K >= 1),
    neighbour(C, D, Y), after(rise(Y, D, L)), L >= 2,
    after(second_rise(C, D, J)), J >= 1,
    neighbour(C, D, Z), after(hole_rows_over_top(Z, N1)), N1 >= 1.
value(212, (column(C), direction(_)), -0.0387) :- after(lesser_rise(C, N)), N >= 4.
value(213, true,  0.0104) :-
    after(capped_wells(N)), N >= 6,
    after(row_transitions(M)), M >= 30,
    after(least_headroom(K)), K >= 1.
value(214, (column(C), direction(D)),  0.0075) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 2,
    after(above_lowest(C, M)), M >= 1,
    after(greater_rise(C, K)), K >= 1,
    neighbour(C, D, Y), after(rise(Y, D, L)), L >= 2,
    \+ (after(landing_row_cells(C, J)), J >= 8),
    after(wid_canyon(C, N1)), N1 >= 1.
value(215, (column(C), direction(D)),  0.0667) :-
    after(headroom(C, N)), N >= 4,
    \+ (neighbour(C, D, X), after(open_hole(X))),
    after(holes(C, M)), M >= 1,
    \+ (after(landing_row_cells(C, K)), K >= 7),
    after(rise(C, D, L)), L >= 0.
value(216, (column(C), direction(D)), -0.0134) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 2,
    after(above_lowest(C, M)), M >= 1,
    \+ (after(headroom(C, K)), K >= 8),
    \+ (after(holes(C, L)), L >= 1),
    neighbour(C, D, Y), after(landing_row_cells(Y, J)), J >= 5,
    neighbour(C, D, Z), after(height_canyon(Z, N1)), N1 >= 1.
value(217, after(row(R)), -0.0232) :-
    \+ (after(row_above(R, X)), after(row_deepest_cover(X, N)), N >= 2),
    \+ (after(row_hole_rows_above(R, M)), M >= 2),
    \+ (after(row_above(R, Y)), after(row_below_highest(Y, K)), K >= 6),
    after(row_below_highest(R, L)), L >= 5.
value(218, (column(C), direction(D)), -0.0030) :-
    after(headroom(C, N)), N >= 4,
    \+ (neighbour(C, D, X), after(open_hole(X))),
    after(holes(C, M)), M >= 1,
    \+ (after(hole_rows_over_top(C, K)), K >= 1),
    after(wid_canyon(C, L)), L >= 2.
value(219, after(row(R)),  0.0609) :-
    \+ (after(row_above(R, X)), after(row_deepest_cover(X, N)), N >= 2),
    \+ (after(row_hole_rows_above(R, M)), M >= 2),
    \+ (after(row_cells(R, K)), K >= 7),
    after(row_above(R, Y)), after(row_cells(Y, L)), L >= 6.
value(220, (column(C), direction(D)),  0.0066) :-
    after(headroom(C, N)), N >= 4,
    after(height_canyon(C, M)), M >= 2,
    after(landing_row_cells(C, K)), K >= 6,
    neighbour(C, D, X), after(above_lowest(X, L)), L >= 3.
value(221, (column(C), direction(D)), -0.0169) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 2),
    \+ (after(landing_row_cells(C, M)), M >= 4),
    \+ (after(below_highest(C, K)), K >= 2),
    after(cover(C, L)), L >= 3.
value(222, (column(C), direction(D)),  0.1170) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 2,
    after(above_lowest(C, M)), M >= 1,
    neighbour(C, D, Y), after(landing_row_cells(Y, K)), K >= 9,
    after(second_rise(C, D, L)), L >= 0.
value(223, true,  0.0294) :-
    after(most_headroom(N)), N >= 4,
    \+ (after(rows_with_holes(M)), M >= 7),
    after(flat_pairs(K)), K >= 2,
    after(unit_steps(L)), L >= 4.
value(224, (column(C), direction(D)),  0.0259) :-
    \+ (after(above_lowest(C, N)), N >= 1),
    \+ (neighbour(C, D, X), after(holes(X, M)), M >= 2),
    neighbour(C, D, Y), after(above_lowest(Y, K)), K >= 1,
    neighbour(C, D, Z), after(rise(Z, D, L)), L >= 2.
value(225, (column(C), direction(D)),  0.0140) :-
    \+ (after(above_lowest(C, N)), N >= 1),
    \+ (neighbour(C, D, X), after(holes(X, M)), M >= 2),
    neighbour(C, D, Y), after(landing_row_cells(Y, K)), K >= 8.
value(226, after(row(R)),  0.0866) :-
    \+ (after(row_above(R, X)), after(row_deepest_cover(X, N)), N >= 2),
    \+ (after(row_hole_rows_above(R, M)), M >= 2),
    \+ (after(row_cells(R, K)), K >= 7),
    after(row_below(R, Y)), after(row_cells(Y, L)), L >= 9.
value(227, true, -0.0172) :-
    after(sz_places(N)), N >= 1,
    \+ (after(second_well(M)), M >= 1),
    after(mean_headroom(K)), K >= 6.7.
value(228, (column(C), direction(D)), -0.0109) :-
    \+ (after(above_lowest(C, N)), N >= 1),
    neighbour(C, D, X), after(greater_rise(X, M)), M >= 1,
    \+ (neighbour(C, D, Y), after(above_mean(Y, K)), K >= 0),
    after(rise_behind(C, D, L)), L >= 1.
value(229, after(row(R)),  0.0571) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 4),
    \+ (after(row_below(R, Y)), after(row_hole_rows_above(Y, M)), M >= 1),
    after(row_below(R, Z)), after(row_cover(Z, K)), K >= 2,
    after(row_above_lowest(R, L)), L >= 2.
value(230, (column(C), direction(D)), -0.0043) :-
    after(headroom(C, N)), N >= 4,
    \+ (after(height_canyon(C, M)), M >= 2),
    neighbour(C, D, X), after(cover(X, K)), K >= 2.
value(231, (column(C), direction(_)), -0.0870) :-
    after(headroom(C, N)), N >= 4,
    after(height_canyon(C, M)), M >= 2,
    after(landing_row_cells(C, K)), K >= 6,
    after(hole_rows_over_top(C, L)), L >= 1.
value(232, after(row(R)), -0.0448) :-
    \+ (after(row_above(R, X)), after(row_deepest_cover(X, N)), N >= 2),
    \+ (after(row_hole_rows_above(R, M)), M >= 2),
    after(row_cells(R, K)), K >= 7,
    after(row_above_lowest(R, L)), L >= 3.
value(233, (column(C), direction(D)), -0.0129) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 2,
    after(above_lowest(C, M)), M >= 1,
    \+ (after(headroom(C, K)), K >= 8),
    \+ (after(holes(C, L)), L >= 1),
    neighbour(C, D, Y), after(landing_row_cells(Y, J)), J >= 5,
    after(second_rise(C, D, N1)), N1 >= -2.
value(234, (column(C), direction(D)), -0.0466) :-
    after(headroom(C, N)), N >= 4,
    \+ (neighbour(C, D, X), after(open_hole(X))),
    after(holes(C, M)), M >= 1,
    \+ (after(landing_row_cells(C, K)), K >= 7),
    after(rise(C, D, L)), L >= 0,
    after(hole_rows_over_hole(C, J)), J >= 1.
value(235, (column(C), direction(D)), -0.0186) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 2,
    after(above_lowest(C, M)), M >= 1,
    \+ (after(greater_rise(C, K)), K >= 1),
    \+ (neighbour(C, D, Y), after(rise(Y, D, L)), L >= 2),
    after(wall_distance(C, J)), J >= 3.
value(236, after(row(R)), -0.0235) :-
    \+ (after(row_above(R, X)), after(row_deepest_cover(X, N)), N >= 2),
    \+ (after(row_hole_rows_above(R, M)), M >= 2),
    \+ (after(row_cells(R, K)), K >= 7),
    after(row_below(R, Y)), after(row_holes(Y, L)), L >= 1.
value(237, true, -0.0402) :-
    after(mean_headroom(N)), N >= 1.9,
    \+ (after(capped_wells(M)), M >= 13),
    after(unit_steps(K)), K >= 2,
    after(rows_with_holes(L)), L >= 6.
value(238, (column(C), direction(D)),  0.1357) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 2,
    after(above_lowest(C, M)), M >= 1,
    after(greater_rise(C, K)), K >= 1,
    neighbour(C, D, Y), after(rise(Y, D, L)), L >= 2,
    after(landing_row_cells(C, J)), J >= 8,
    neighbour(C, D, Z), after(wid_canyon(Z, N1)), N1 >= 1.
value(239, (column(C), direction(D)), -0.0226) :-
    after(landing_row_holes(C, N)), N >= 1,
    \+ (after(height_canyon(C, M)), M >= 2),
    neighbour(C, D, X), after(hole_rows_over_top(X, K)), K >= 2.
value(240, after(row(R)),  0.0601) :-
    \+ (after(row_above(R, X)), after(row_deepest_cover(X, N)), N >= 2),
    \+ (after(row_hole_rows_above(R, M)), M >= 1),
    after(row_above(R, Y)), after(row_cells(Y, K)), K >= 7.
value(241, (column(C), direction(D)), -0.1145) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 2,
    after(above_lowest(C, M)), M >= 1,
    \+ (after(greater_rise(C, K)), K >= 1),
    after(landing_row_cells(C, L)), L >= 7,
    after(second_rise(C, D, J)), J >= 2.
value(242, true, -0.0632) :-
    after(mean_headroom(N)), N >= 1.6,
    after(sz_places(M)), M >= 1,
    after(row_transitions(K)), K >= 28.
value(243, (column(C), direction(D)),  0.0318) :-
    \+ (after(above_lowest(C, N)), N >= 1),
    after(second_rise(C, D, M)), M >= 1.
value(244, (column(C), direction(_)),  0.0277) :-
    after(headroom(C, N)), N >= 4,
    after(height_canyon(C, M)), M >= 2,
    after(landing_row_cells(C, K)), K >= 6,
    after(wall_distance(C, L)), L >= 1.
value(245, (column(C), direction(D)),  0.0133) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 2,
    after(above_lowest(C, M)), M >= 1,
    \+ (after(headroom(C, K)), K >= 8),
    \+ (after(holes(C, L)), L >= 1),
    \+ (neighbour(C, D, Y), after(landing_row_cells(Y, J)), J >= 5),
    after(rise_behind(C, D, N1)), N1 >= 2.
value(246, true, -0.0748) :-
    after(most_headroom(N)), N >= 4,
    \+ (after(rows_with_holes(M)), M >= 7),
    \+ (after(capped_wells(K)), K >= 5),
    after(hole_depth(L)), L >= 4.
value(247, after(row(R)),  0.0186) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 4),
    after(row_below(R, Y)), after(row_hole_rows_above(Y, M)), M >= 1,
    \+ (after(row_below(R, Z)), after(row_holes(Z, K)), K >= 1),
    after(row_headroom(R, L)), L >= 7.
value(248, after(row(R)),  0.0527) :-
    after(row_above(R, X)), after(row_deepest_cover(X, N)), N >= 2,
    after(row_cover(R, M)), M >= 1,
    after(row_below(R, Y)), after(row_hole_rows_above(Y, K)), K >= 8.
value(249, after(row(R)),  0.2666) :-
    after(row_above(R, X)), after(row_cells(X, N)), N >= 8,
    \+ (after(row_above(R, Y)), after(row_deepest_cover(Y, M)), M >= 4),
    \+ (after(row_cells(R, K)), K >= 9),
    after(row_below(R, Z)), after(row_above_lowest(Z, L)), L >= 1,
    after(row_below(R, W)), after(row_cells(W, J)), J >= 9.
value(250, true,  0.0638) :- after(row_transitions(N)), N >= 22.
value(251, after(row(R)), -0.0215) :-
    after(row_above(R, X)), after(row_cells(X, N)), N >= 8,
    \+ (after(row_above(R, Y)), after(row_deepest_cover(Y, M)), M >= 4),
    \+ (after(row_cells(R, K)), K >= 9),
    after(row_deepest_cover(R, L)), L >= 2.
value(252, after(row(R)),  0.7706) :-
    \+ (after(row_above_lowest(R, N)), N >= 7),
    after(row_below(R, X)), after(row_hole_rows_above(X, M)), M >= 17.
value(253, true, -0.0852) :-
    after(mean_headroom(N)), N >= 1.6,
    after(sz_places(M)), M >= 1,
    after(column_transitions(K)), K >= 20,
    after(deep_wells(L)), L >= 1.
value(254, (column(C), direction(D)),  0.0095) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 2),
    \+ (after(landing_row_cells(C, M)), M >= 4),
    \+ (neighbour(C, D, Y), after(landing_row_cells(Y, K)), K >= 2),
    after(above_lowest(C, L)), L >= 5.
value(255, (column(C), direction(D)),  0.0043) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 3),
    neighbour(C, D, Y), after(above_mean(Y, M)), M >= 1,
    \+ (after(landing_row_holes(C, K)), K >= 1),
    \+ (after(hole_rows_over_top(C, L)), L >= 1),
    after(above_lowest(C, J)), J >= 11.
value(256, (column(C), direction(_)), -0.3135) :-
    after(lesser_rise(C, N)), N >= 4,
    after(headroom(C, M)), M >= 6.
value(257, (column(C), direction(_)),  0.0031) :- after(headroom(C, N)), N >= 5.
value(258, (column(C), direction(_)),  0.0481) :-
    \+ (after(above_lowest(C, N)), N >= 9),
    after(hole_rows_over_top(C, M)), M >= 4.
value(259, true, -0.4776) :-
    after(most_headroom(N)), N >= 4,
    after(rows_with_holes(M)), M >= 7,
    after(deep_wells(K)), K >= 1.
value(260, (column(C), direction(D)),  0.0141) :-
    \+ (after(above_lowest(C, N)), N >= 1),
    neighbour(C, D, X), after(headroom(X, M)), M >= 9.
value(261, (column(C), direction(_)), -0.6108) :-
    after(headroom(C, N)), N >= 4,
    after(height_canyon(C, M)), M >= 2,
    \+ (after(above_mean(C, K)), K >= 0),
    after(lesser_rise(C, L)), L >= 7.
value(262, (column(C), direction(D)), -0.2651) :-
    after(headroom(C, N)), N >= 4,
    after(height_canyon(C, M)), M >= 2,
    after(landing_row_cells(C, K)), K >= 6,
    \+ (after(hole_rows_over_top(C, L)), L >= 1),
    after(rise_behind(C, D, J)), J >= 3.
value(263, (column(C), direction(D)),  0.1196) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 2),
    after(lesser_rise(C, M)), M >= 3,
    after(hole_rows_over_top(C, K)), K >= 2.
value(264, true,  0.2639) :-
    \+ (after(mean_headroom(N)), N >= 1.9),
    after(row_transitions(M)), M >= 62.
value(265, (column(C), direction(D)),  0.0919) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 2,
    after(above_lowest(C, M)), M >= 1,
    \+ (after(hole_rows_over_top(C, K)), K >= 1),
    neighbour(C, D, Y), after(hole_rows_over_top(Y, L)), L >= 3.
value(266, (column(C), direction(_)), -0.0666) :-
    \+ after(open_hole(C)),
    after(above_lowest(C, N)), N >= 12.
value(267, (column(C), direction(_)), -0.0397) :-
    after(landing_row_holes(C, N)), N >= 1,
    \+ (after(height_canyon(C, M)), M >= 2),
    after(hole_rows_over_top(C, K)), K >= 4.
value(268, after(row(R)), -0.2012) :-
    after(row_above(R, X)), after(row_cells(X, N)), N >= 8,
    \+ (after(row_above(R, Y)), after(row_deepest_cover(Y, M)), M >= 4),
    after(row_above(R, Z)), after(row_above_lowest(Z, K)), K >= 4,
    after(row_below(R, W)), after(row_above_lowest(W, L)), L >= 8.
value(269, (column(C), direction(D)), -0.0227) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 2),
    \+ (after(lesser_rise(C, M)), M >= 3),
    neighbour(C, D, Y), after(cover(Y, K)), K >= 4.
value(270, (column(C), direction(D)), -0.0326) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 2),
    \+ (neighbour(C, D, Y), after(above_mean(Y, M)), M >= 4),
    neighbour(C, D, Z), after(holes(Z, K)), K >= 12.
value(271, true, -0.4760) :- after(second_well(N)), N >= 3.
value(272, after(row(R)), -0.0879) :-
    \+ (after(row_above(R, X)), after(row_deepest_cover(X, N)), N >= 2),
    \+ (after(row_hole_rows_above(R, M)), M >= 2),
    after(row_cells(R, K)), K >= 7,
    after(row_above_lowest(R, L)), L >= 3,
    after(row_above(R, Y)), after(row_cells(Y, J)), J >= 9.
value(273, true,  0.3992) :-
    \+ (after(mean_headroom(N)), N >= 1.9),
    after(row_transitions(M)), M >= 74.
value(274, true, -0.0031) :-
    after(mean_headroom(N)), N >= 1.9,
    after(capped_wells(M)), M >= 35.
value(275, true, -0.0364) :-
    after(rows_with_holes(N)), N >= 3,
    after(capped_wells(M)), M >= 23.
value(276, (column(C), direction(D)),  0.0756) :-
    \+ (after(above_lowest(C, N)), N >= 1),
    after(second_rise(C, D, M)), M >= 1,
    neighbour(C, D, X), after(landing_row_cells(X, K)), K >= 8.
value(277, after(row(R)), -0.0569) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 4),
    \+ (after(row_below(R, Y)), after(row_hole_rows_above(Y, M)), M >= 1),
    after(row_below(R, Z)), after(row_cover(Z, K)), K >= 2,
    after(row_cells(R, L)), L >= 8.
value(278, after(row(R)), -0.0998) :-
    \+ (after(row_above(R, X)), after(row_cells(X, N)), N >= 8),
    after(row_below(R, Y)), after(row_deepest_cover(Y, M)), M >= 1.
value(279, (column(C), direction(D)), -0.0887) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 3),
    \+ (after(landing_row_cells(C, M)), M >= 8),
    neighbour(C, D, Y), after(above_lowest(Y, K)), K >= 18.
value(280, (column(C), direction(D)), -0.0112) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 1),
    neighbour(C, D, Y), after(cover(Y, M)), M >= 5.
value(281, (column(C), direction(D)),  0.0199) :-
    after(headroom(C, N)), N >= 4,
    \+ (neighbour(C, D, X), after(open_hole(X))),
    after(holes(C, M)), M >= 1,
    \+ (neighbour(C, D, Y), after(wid_canyon(Y, K)), K >= 1),
    neighbour(C, D, Z), after(landing_row_cells(Z, L)), L >= 6.
value(282, (column(C), direction(D)),  0.0078) :-
    after(headroom(C, N)), N >= 5,
    neighbour(C, D, X), after(headroom(X, M)), M >= 6.
value(283, (column(C), direction(D)), -0.0166) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 2,
    after(above_lowest(C, M)), M >= 1,
    after(greater_rise(C, K)), K >= 1,
    \+ (after(above_lowest(C, L)), L >= 3),
    after(height_canyon(C, J)), J >= 1.
value(284, (column(C), direction(D)),  0.0387) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 2),
    \+ (after(landing_row_cells(C, M)), M >= 4),
    \+ (neighbour(C, D, Y), after(landing_row_cells(Y, K)), K >= 2),
    after(headroom(C, L)), L >= 3.
value(285, (column(C), direction(D)),  0.0413) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 2,
    after(above_lowest(C, M)), M >= 1,
    after(greater_rise(C, K)), K >= 1,
    \+ (neighbour(C, D, Y), after(rise(Y, D, L)), L >= 2),
    neighbour(C, D, Z), after(lesser_rise(Z, J)), J >= 0.
value(286, true,  0.0420) :-
    \+ (after(mean_headroom(N)), N >= 1.6),
    after(capped_wells(M)), M >= 42.
value(287, (column(C), direction(D)), -0.0536) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 3),
    after(landing_row_cells(C, M)), M >= 8,
    after(tilt(C, D, K)), K >= 2.
value(288, true,  0.1886) :-
    \+ (after(mean_headroom(N)), N >= 1.9),
    after(row_transitions(M)), M >= 68.
value(289, true,  0.4189) :-
    after(capped_wells(N)), N >= 9,
    after(rows_with_holes(M)), M >= 17.
value(290, (column(C), direction(D)),  0.0008) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 2,
    after(above_lowest(C, M)), M >= 1,
    \+ (after(headroom(C, K)), K >= 8),
    after(holes(C, L)), L >= 1,
    neighbour(C, D, Y), after(height_canyon(Y, J)), J >= 1.
value(291, (column(C), direction(_)),  0.2249) :-
    after(lesser_rise(C, N)), N >= 4,
    after(headroom(C, M)), M >= 6,
    after(hole_rows_over_top(C, K)), K >= 3.
value(292, (column(C), direction(D)), -0.0820) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 2,
    after(above_lowest(C, M)), M >= 1,
    \+ (after(hole_rows_over_top(C, K)), K >= 1),
    \+ (neighbour(C, D, Y), after(hole_rows_over_top(Y, L)), L >= 3),
    after(lesser_rise(C, J)), J >= 2.
value(293, true,  0.1630) :-
    \+ (after(mean_headroom(N)), N >= 1.6),
    after(rows_with_holes(M)), M >= 19.
value(294, (column(C), direction(D)), -0.0907) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 2,
    after(above_lowest(C, M)), M >= 1,
    \+ (after(greater_rise(C, K)), K >= 1),
    neighbour(C, D, Y), after(rise(Y, D, L)), L >= 2,
    \+ (after(rise_behind(C, D, J)), J >= 0),
    neighbour(C, D, Z), after(landing_row_cells(Z, N1)), N1 >= 8.
value(295, (column(C), direction(D)), -0.0287) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 2,
    after(above_lowest(C, M)), M >= 1,
    after(greater_rise(C, K)), K >= 1,
    neighbour(C, D, Y), after(landing_row_cells(Y, L)), L >= 9.
value(296, true, -0.1279) :-
    after(mean_headroom(N)), N >= 1.9,
    after(capped_wells(M)), M >= 13,
    after(second_well(K)), K >= 2.
value(297, true, -0.0104) :- after(capped_wells(N)), N >= 26.
value(298, (column(C), direction(D)), -0.0502) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 2,
    after(above_lowest(C, M)), M >= 1,
    after(greater_rise(C, K)), K >= 1,
    neighbour(C, D, Y), after(rise(Y, D, L)), L >= 2,
    \+ (neighbour(C, D, Z), after(landing_row_cells(Z, J)), J >= 5),
    after(tilt(C, D, N1)), N1 >= 0.
value(299, after(row(R)),  0.0505) :-
    \+ (after(row_above(R, X)), after(row_deepest_cover(X, N)), N >= 2),
    \+ (after(row_hole_rows_above(R, M)), M >= 2),
    \+ (after(row_cells(R, K)), K >= 7),
    \+ (after(row_above(R, Y)), after(row_cells(Y, L)), L >= 6),
    after(row_above_lowest(R, J)), J >= 6.
value(300, (column(C), direction(D)),  0.0613) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 2),
    \+ (neighbour(C, D, Y), after(above_mean(Y, M)), M >= 3),
    \+ (neighbour(C, D, Z), after(rise(Z, D, K)), K >= 0),
    \+ (after(tilt(C, D, L)), L >= 2),
    after(landing_row_cells(C, J)), J >= 5.
value(301, true,  0.1882) :-
    \+ (after(mean_headroom(N)), N >= 1.6),
    after(row_transitions(M)), M >= 66.
value(302, (column(C), direction(_)), -0.0362) :-
    \+ (after(headroom(C, N)), N >= 4),
    after(lesser_rise(C, M)), M >= 2.
value(303, (column(C), direction(D)),  0.0292) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 1),
    \+ (neighbour(C, D, Y), after(above_mean(Y, M)), M >= 2),
    after(above_mean(C, K)), K >= 2.
value(304, after(row(R)), -0.2726) :-
    after(row_above(R, X)), after(row_cells(X, N)), N >= 8,
    \+ (after(row_above(R, Y)), after(row_deepest_cover(Y, M)), M >= 4),
    \+ (after(row_cells(R, K)), K >= 9),
    after(row_below(R, Z)), after(row_above_lowest(Z, L)), L >= 1,
    after(row_below(R, W)), after(row_cells(W, J)), J >= 9,
    after(row_holes(R, N1)), N1 >= 1.
value(305, (column(C), direction(_)), -0.0845) :- after(above_lowest(C, N)), N >= 15.
value(306, (column(C), direction(D)), -0.0291) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 2,
    after(above_lowest(C, M)), M >= 1,
    \+ (after(greater_rise(C, K)), K >= 1),
    neighbour(C, D, Y), after(rise(Y, D, L)), L >= 2,
    neighbour(C, D, Z), after(landing_row_cells(Z, J)), J >= 6.
value(307, (column(C), direction(D)), -0.0625) :-
    \+ (after(above_lowest(C, N)), N >= 1),
    after(second_rise(C, D, M)), M >= 1,
    neighbour(C, D, X), after(landing_row_cells(X, K)), K >= 8,
    neighbour(C, D, Y), after(rise(Y, D, L)), L >= 2.
value(308, (column(C), direction(D)), -0.0216) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 2),
    \+ (neighbour(C, D, Y), after(above_mean(Y, M)), M >= 4),
    \+ (neighbour(C, D, Z), after(landing_row_cells(Z, K)), K >= 3),
    after(above_lowest(C, L)), L >= 13.
value(309, (column(C), direction(D)),  0.1129) :-
    after(lesser_rise(C, N)), N >= 4,
    neighbour(C, D, X), after(landing_row_cells(X, M)), M >= 6.
value(310, (column(C), direction(D)),  0.0747) :-
    \+ (after(above_lowest(C, N)), N >= 1),
    after(second_rise(C, D, M)), M >= 1,
    neighbour(C, D, X), after(landing_row_cells(X, K)), K >= 8,
    after(lesser_rise(C, L)), L >= 2.
value(311, (column(C), direction(D)),  0.0149) :-
    neighbour(C, D, X), after(hole_rows_over_top(X, N)), N >= 2.
value(312, (column(C), direction(_)), -0.0303) :-
    \+ (after(headroom(C, N)), N >= 4),
    after(above_lowest(C, M)), M >= 12.
value(313, after(row(R)),  0.0399) :-
    \+ (after(row_above(R, X)), after(row_deepest_cover(X, N)), N >= 2),
    \+ (after(row_hole_rows_above(R, M)), M >= 2),
    after(row_cells(R, K)), K >= 7,
    \+ (after(row_above_lowest(R, L)), L >= 3),
    after(row_above(R, Y)), after(row_headroom(Y, J)), J >= 4.
value(314, after(row(R)),  0.2786) :-
    after(row_above(R, X)), after(row_deepest_cover(X, N)), N >= 2,
    after(row_cover(R, M)), M >= 1,
    \+ (after(row_below(R, Y)), after(row_hole_rows_above(Y, K)), K >= 8),
    after(row_hole_rows_above(R, L)), L >= 15.
value(315, true, -0.0762) :- after(capped_wells(N)), N >= 21.
value(316, after(row(R)),  0.0375) :-
    \+ (after(row_above(R, X)), after(row_deepest_cover(X, N)), N >= 2),
    \+ (after(row_hole_rows_above(R, M)), M >= 2),
    after(row_cells(R, K)), K >= 7,
    after(row_above_lowest(R, L)), L >= 3,
    after(row_above(R, Y)), after(row_hole_rows_above(Y, J)), J >= 1.
value(317, (column(C), direction(D)),  0.0402) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 1),
    \+ (neighbour(C, D, Y), after(cover(Y, M)), M >= 5),
    after(headroom(C, K)), K >= 1.
value(318, (column(C), direction(D)),  0.0392) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 2,
    after(above_lowest(C, M)), M >= 3,
    after(greater_rise(C, K)), K >= 30.
value(319, (column(C), direction(D)),  0.0318) :-
    after(headroom(C, N)), N >= 4,
    \+ (neighbour(C, D, X), after(open_hole(X))),
    after(holes(C, M)), M >= 1,
    \+ (after(landing_row_cells(C, K)), K >= 7),
    \+ (after(rise(C, D, L)), L >= 0),
    neighbour(C, D, Y), after(above_lowest(Y, J)), J >= 4.
value(320, after(row(R)), -0.0882) :-
    \+ (after(row_above(R, X)), after(row_cells(X, N)), N >= 8),
    \+ (after(row_below(R, Y)), after(row_deepest_cover(Y, M)), M >= 1),
    after(row_cells(R, K)), K >= 9.
value(321, (column(C), direction(_)), -0.0095) :- after(headroom(C, N)), N >= 17.
value(322, (column(C), direction(_)), -0.0007) :-
    \+ after(open_hole(C)),
    after(headroom(C, N)), N >= 17.
value(323, (column(C), direction(_)),  0.0259) :-
    after(headroom(C, N)), N >= 4,
    after(height_canyon(C, M)), M >= 2,
    after(landing_row_cells(C, K)), K >= 6,
    after(hole_rows_over_top(C, L)), L >= 2.
value(324, true,  0.3070) :-
    after(most_headroom(N)), N >= 4,
    after(deep_wells(M)), M >= 1,
    after(rows_with_holes(K)), K >= 14.
value(325, (column(C), direction(D)), -0.0923) :-
    after(headroom(C, N)), N >= 4,
    after(height_canyon(C, M)), M >= 2,
    after(landing_row_cells(C, K)), K >= 6,
    \+ (after(hole_rows_over_top(C, L)), L >= 1),
    \+ (after(rise_behind(C, D, J)), J >= 3),
    neighbour(C, D, X), after(lesser_rise(X, N1)), N1 >= -2.
value(326, after(row(R)), -0.0553) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 4),
    after(row_below(R, Y)), after(row_hole_rows_above(Y, M)), M >= 1,
    \+ (after(row_below(R, Z)), after(row_holes(Z, K)), K >= 1),
    after(row_headroom(R, L)), L >= 7,
    after(row_below(R, W)), after(row_cells(W, J)), J >= 9.

direction(left).
direction(right).

neighbour(Column, left, Next) :-
    column(Column),
    Next is Column-1,
    column(Next).
neighbour(Column, right, Next) :-
    column(Column),
    Next is Column+1,
    column(Next).

opposite(left, right).
opposite(right, left).

rise(Column, left, Rows) :-
    left_rise(Column, Rows).
rise(Column, right, Rows) :-
    right_rise(Column, Rows).

rise_behind(Column, Direction, Rows) :-
    opposite(Direction, Behind),
    rise(Column, Behind, Rows).

row_above(Row, Next) :-
    row(Row),
    Next is Row+1,
    row(Next).

row_below(Row, Next) :-
    row(Row),
    Next is Row-1,
    row(Next).

second_rise(Column, Direction, Rows) :-
    neighbour(Column, Direction, Next),
    rise(Column, Direction, First),
    rise(Next, Direction, Second),
    Rows is First+Second.

sz_places(Places) :-
    s_places(S),
    z_places(Z),
    Places is min(S, Z).

tilt(Column, Direction, Rows) :-
    rise(Column, Direction, Ahead),
    rise_behind(Column, Direction, Behind),
    Rows is Ahead-Behind.

says(least_headroom(N), ["the highest column has", N, "free row(s)"]).
says(most_headroom(N), ["the lowest column has", N, "free row(s)"]).
says(mean_headroom(N), ["the mean column has", N, "free row(s)"]).
says(row_transitions(N), ["the rows change between full and empty", N, "time(s)"]).
says(column_transitions(N), ["the columns change between full and empty", N, "time(s)"]).
says(num_holes(N), ["the board has", N, "hole(s)"]).
says(rows_with_holes(N), ["the board has", N, "row(s) with holes"]).
says(roofed_rows(N), ["the board has", N, "row(s) with a hole right under a cell"]).
says(hole_depth(N), ["the board has", N, "cell(s) above holes"]).
says(capped_wells(N), ["the wells' capped depths add up to", N]).
says(deep_wells(N), ["the board has", N, "deep well(s)"]).
says(second_well(N), ["the second deepest well is", N, "deep"]).
says(bumpiness(N), ["the surface's steps add up to", N]).
says(flat_pairs(N), ["the surface has", N, "level pair(s)"]).
says(unit_steps(N), ["the surface has", N, "step(s) of one row"]).
says(sz_places(N), ["the harder of S and Z fits in", N, "place(s)"]).
says(headroom(C, N), [C, "has", N, "free row(s)"]).
says(wid_canyon(C, W), ["a canyon", W, "wide starts at", C]).
says(height_canyon(C, D), ["the canyon at", C, "is", D, "deep"]).
says(neighbour(C, D, X), [X, "is next to", C, "on side", D]).
says(rise(C, D, N), ["the step from", C, "towards", D, "rises", N]).
says(rise_behind(C, D, N), ["the step from", C, "away from", D, "rises", N]).
says(second_rise(C, D, N), ["two steps from", C, "towards", D, "rise", N]).
says(tilt(C, D, N), ["the ground across", C, "towards", D, "rises", N]).
says(lesser_rise(C, N), [C, "'s lower neighbour is", N, "higher"]).
says(greater_rise(C, N), [C, "'s higher neighbour is", N, "higher"]).
says(above_lowest(C, N), [C, "is", N, "above the lowest column"]).
says(below_highest(C, N), [C, "is", N, "below the highest column"]).
says(above_mean(C, N), [C, "is", N, "above the mean height"]).
says(wall_distance(C, N), [C, "is", N, "column(s) from a wall"]).
says(holes(C, N), [C, "has", N, "hole(s)"]).
says(cover(C, N), [C, "has", N, "cell(s) over its top hole"]).
says(open_hole(C), [C, "'s top hole is open from the side"]).
says(hole_rows_over_top(C, N), [C, "'s top is below", N, "row(s) with holes"]).
says(hole_rows_over_hole(C, N), [C, "'s top hole is below", N, "row(s) with holes"]).
says(landing_row_holes(C, N), ["the row just above", C, "has", N, "hole(s)"]).
says(landing_row_cells(C, N), ["the row just above", C, "has", N, "full cell(s)"]).
says(row_above(R, X), [X, "is the row above", R]).
says(row_below(R, X), [X, "is the row below", R]).
says(row_cells(R, N), [R, "has", N, "full cell(s)"]).
says(row_holes(R, N), [R, "has", N, "hole(s)"]).
says(row_headroom(R, N), [R, "is", N, "row(s) from the top"]).
says(row_cover(R, N), [R, "'s holes lie under", N, "cell(s) in all"]).
says(row_deepest_cover(R, N), [R, "has a hole under", N, "cell(s)"]).
says(row_hole_rows_above(R, N), [R, "is below", N, "row(s) with holes"]).
says(row_below_highest(R, N), [R, "is", N, "below the top of the highest column"]).
says(row_above_lowest(R, N), [R, "is", N, "above the top of the lowest column"]).

% Lets plain swipl answer q(Action, Value) and best(Action), given the output of
% `rrl facts`. rrl skips this part.
:- if(true).
rrl_facts([above_lowest/2, above_mean/2, below_highest/2, bumpiness/1, capped_wells/1, column/1,
    column_transitions/1, cover/2, deep_wells/1, flat_pairs/1, greater_rise/2, headroom/2,
    height_canyon/2, hole_depth/1, hole_rows_over_hole/2, hole_rows_over_top/2, holes/2,
    landing_row_cells/2, landing_row_holes/2, least_headroom/1, left_rise/2, lesser_rise/2,
    mean_headroom/1, most_headroom/1, num_holes/1, open_hole/1, right_rise/2, roofed_rows/1,
    row/1, row_above_lowest/2, row_below_highest/2, row_cells/2, row_cover/2, row_deepest_cover/2,
    row_headroom/2, row_hole_rows_above/2, row_holes/2, row_transitions/1, rows_with_holes/1,
    s_places/1, second_well/1, unit_steps/1, wall_distance/2, wid_canyon/2, z_places/1]).
:- if(prolog_load_context(module, user)).
q(Action, Value) :-
    rrl_plain:q(Action, Value).

best(Action) :-
    rrl_plain:best(Action).

% Rules run in two more copies of this file, where no name can clash with swipl's. The module
% rrl_now has the state's facts, and rrl_after those after the move.
:- set_module(rrl_plain:base(system)).

rrl_plain:(
best(Action) :-
    findall(Value-Candidate, q(Candidate, Value), Pairs),
    sort(1, @>=, Pairs, [_-Action|_])
).

rrl_plain:(
q(Action, Value) :-
    given(action(Action)),
    forall(member(Module, [rrl_now, rrl_after]), enter(Module, Action)),
    \+ ( current_predicate(rrl_now:forbid/1), rrl_now:forbid(Action) ),
    aggregate_all(sum(Units), units(Units), Total),
    ( given(rrl_unit(Unit)) -> true ; Unit = 1 ),
    Value is Total / 10000.0 * Unit
).

rrl_plain:(
units(Units) :-
    clause(user:value(_, Scope, Value), Body),
    distinct(Scope, holds(rrl_now, Scope)),
    once(holds(rrl_now, Body)),
    Units is floor(Value*10000 + 0.500001)
).

rrl_plain:(
holds(Module, Goal) :-
    (   Goal = (First, Second) -> holds(Module, First), holds(Module, Second)
    ;   Goal = (\+ Denied) -> \+ holds(Module, Denied)
    ;   Goal = after(Later) -> holds(rrl_after, Later)
    ;   Module:Goal
    )
).

rrl_plain:(
given(Fact) :-
    predicate_property(user:Fact, implementation_module(user)),
    current_predicate(_, user:Fact),
    user:Fact
).

rrl_plain:(
supplied(Fact) :-
    given(rrl_facts(Indicators)),
    member(Name/Arity, Indicators),
    functor(Fact, Name, Arity)
).

rrl_plain:(
enter(Module, Action) :-
    abolish_module_tables(Module),
    forall(supplied(Fact), retractall(Module:Fact)),
    forall(( given(move_fact(Action, Fact)) ; state_fact(Module, Action, Fact) ),
           assertz(Module:Fact)),
    forall(given(rrl_setting(Head, Clauses)), set(Module, Head, Clauses))
).

rrl_plain:(
state_fact(Module, Action, Fact) :-
    (   Module == rrl_after
    ->  given(after_fact(Action, Fact))
    ;   given(rrl_fact(Fact))
    ;   plain_fact(Fact),
        given(Fact)
    )
).

rrl_plain:(
plain_fact(Fact) :-
    supplied(Fact),
    functor(Fact, Name, Arity),
    \+ ( given(rrl_wrapped(Wrapped)), memberchk(Name/Arity, Wrapped) )
).

rrl_plain:(
set(Module, Head, Clauses) :-
    functor(Head, Name, Arity),
    (   current_predicate(Module:Name/Arity),
        \+ ( given(rrl_replaces(Own)), memberchk(Name/Arity, Own) )
    ->  dynamic(Module:Name/Arity),
        retractall(Module:Head),
        forall(member(Clause, Clauses), assertz(Module:Clause))
    ;   true
    )
).

:- rrl_plain:forall(( plain_fact(Fact), functor(Fact, Name, Arity) ), dynamic(user:Name/Arity)).

rrl_plain:(
load_copy(Module) :-
    set_module(Module:base(system)),
    assertz(Module:(after(Goal) :- rrl_plain:holds(rrl_after, Goal))),
    forall(( supplied(Fact), current_predicate(_, system:Fact) ),
           assertz(Module:goal_expansion(Fact, rrl_plain:holds(Module, Fact)))),
    source_file(user:rrl_end, File),
    setup_call_cleanup(open(File, read, In, [encoding(utf8)]),
                       load_files(Module:Module, [stream(In)]),
                       close(In)),
    forall(( supplied(Fact), functor(Fact, Name, Arity) ),
           ( redefine_system_predicate(Module:Fact), dynamic(Module:Name/Arity) ))
).

:- initialization(rrl_plain:forall(member(Module, [rrl_now, rrl_after]), load_copy(Module))).
:- endif.
:- endif.

rrl_end.
