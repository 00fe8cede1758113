% An rrl model. An action is worth the sum of the rules below, and the best one is played.
% value(Id, Scope, Weight) adds its weight once for each binding of Scope that makes its body true.
:- encoding(utf8).
:- discontiguous value/3.
:- dynamic value/3.
:- if(true).
:- style_check(-singleton), style_check(-no_effect).
:- endif.

rrl_format(2).
rrl_domain(tetris, [width = 10, height = 10]).
rrl_trained([
    learner = forest,
    update = risk,
    seed = 1,
    episodes = 500,
    samples = 16230551
]).

value(  1, true,  2.9668).
value(  2, true, V) :- after(row_transitions(N)), V is -0.0559 * N.
value(  3, true, V) :- after(column_transitions(N)), V is -0.0099 * N.
value(  4, true, V) :- after(num_holes(N)), V is 0.0386 * N.
value(  5, true, V) :- after(capped_wells(N)), V is 0.0097 * N.
value(  6, true, V) :- after(hole_depth(N)), V is -0.0123 * N.
value(  7, true, V) :- after(rows_with_holes(N)), V is -0.6163 * N.
value(  8, true, V) :- after(roofed_rows(N)), V is -0.1351 * N.
value(  9, true, V) :- after(mean_headroom(N)), V is 0.1668 * N.
value( 10, true, V) :- after(bumpiness(N)), V is -0.0315 * N.
value( 11, true, V) :- after(second_well(N)), V is -0.0098 * N.
value( 12, true,  0.4505) :- after(mean_headroom(N)), N >= 1.6.
value( 13, (column(C), direction(_)),  0.0177) :- after(above_lowest(C, N)), N >= 1.
value( 14, (column(C), direction(_)),  0.2972) :- after(headroom(C, N)), N >= 2.
value( 15, (column(C), direction(_)),  0.0082) :-
    \+ (after(headroom(C, N)), N >= 2),
    after(above_mean(C, M)), M >= 2.
value( 16, (column(C), direction(D)),  0.0372) :-
    \+ (after(headroom(C, N)), N >= 2),
    neighbour(C, D, X), after(lesser_rise(X, M)), M >= 3.
value( 17, after(row(R)),  0.1904) :-
    after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5.
value( 18, after(row(R)),  0.0598) :- after(row_above(R, X)), after(row_cover(X, N)), N >= 2.
value( 19, after(row(R)), -0.0528) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5),
    after(row_above(R, Y)), after(row_cover(Y, M)), M >= 2.
value( 20, (column(C), direction(_)), -0.0365) :-
    \+ (after(headroom(C, N)), N >= 2),
    \+ (after(above_mean(C, M)), M >= 2),
    after(above_lowest(C, K)), K >= 9.
value( 21, (column(C), direction(_)), -0.2256) :- after(lesser_rise(C, N)), N >= 7.
value( 22, after(row(R)),  0.0771) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5),
    after(row_hole_rows_above(R, M)), M >= 4.
value( 23, (column(C), direction(_)), -0.1734) :-
    \+ (after(above_lowest(C, N)), N >= 1),
    after(lesser_rise(C, M)), M >= 5.
value( 24, true,  0.1443) :- after(mean_headroom(N)), N >= 1.9.
value( 25, (column(C), direction(_)), -0.3185) :-
    after(headroom(C, N)), N >= 2,
    after(lesser_rise(C, M)), M >= 3.
value( 26, after(row(R)),  0.0220) :- after(row_above(R, X)), after(row_cells(X, N)), N >= 8.
value( 27, after(row(R)), -0.0065) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5),
    after(row_above(R, Y)), after(row_cells(Y, M)), M >= 8.
value( 28, true, -0.0089) :-
    \+ (after(mean_headroom(N)), N >= 1.9),
    after(capped_wells(M)), M >= 9.
value( 29, after(row(R)),  0.0016) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5),
    after(row_hole_rows_above(R, M)), M >= 4,
    after(row_below(R, Y)), after(row_deepest_cover(Y, K)), K >= 3.
value( 30, (column(C), direction(_)),  0.2462) :-
    \+ (after(headroom(C, N)), N >= 2),
    after(above_lowest(C, M)), M >= 5.
value( 31, (column(C), direction(_)),  0.0246) :-
    after(headroom(C, N)), N >= 2,
    after(lesser_rise(C, M)), M >= 3,
    after(hole_rows_over_hole(C, K)), K >= 2.
value( 32, after(row(R)), -0.2905) :- after(row_above(R, X)), after(row_holes(X, N)), N >= 1.
value( 33, (column(C), direction(D)),  0.0038) :-
    \+ (after(headroom(C, N)), N >= 2),
    \+ (after(above_mean(C, M)), M >= 2),
    neighbour(C, D, X), after(rise(X, D, K)), K >= 3.
value( 34, true, -0.2503) :-
    after(mean_headroom(N)), N >= 1.6,
    after(capped_wells(M)), M >= 12.
value( 35, after(row(R)),  0.0141) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5),
    after(row_hole_rows_above(R, M)), M >= 4,
    after(row_below(R, Y)), after(row_holes(Y, K)), K >= 2.
value( 36, after(row(R)),  0.0042) :-
    after(row_above(R, X)), after(row_cells(X, N)), N >= 8,
    after(row_below(R, Y)), after(row_hole_rows_above(Y, M)), M >= 3.
value( 37, (column(C), direction(D)),  0.0004) :-
    \+ (after(headroom(C, N)), N >= 2),
    after(above_mean(C, M)), M >= 2,
    neighbour(C, D, X), after(cover(X, K)), K >= 1.
value( 38, true,  0.1785) :- after(sz_places(N)), N >= 1.
value( 39, (column(C), direction(_)), -0.0005) :-
    \+ (after(headroom(C, N)), N >= 2),
    \+ (after(above_mean(C, M)), M >= 2),
    after(lesser_rise(C, K)), K >= -1.
value( 40, (column(C), direction(D)),  0.2396) :-
    \+ (after(headroom(C, N)), N >= 2),
    \+ (after(above_lowest(C, M)), M >= 5),
    neighbour(C, D, X), after(landing_row_cells(X, K)), K >= 7.
value( 41, true, -0.1383) :-
    after(mean_headroom(N)), N >= 1.6,
    after(capped_wells(M)), M >= 17.
value( 42, (column(C), direction(_)),  0.0067) :-
    \+ (after(headroom(C, N)), N >= 2),
    \+ (after(above_mean(C, M)), M >= 2),
    \+ (after(lesser_rise(C, K)), K >= -1),
    after(greater_rise(C, L)), L >= 4.
value( 43, after(row(R)), -0.0209) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5),
    after(row_above(R, Y)), after(row_cover(Y, M)), M >= 2,
    after(row_above(R, Z)), after(row_below_highest(Z, K)), K >= 8.
value( 44, after(row(R)), -0.0242) :-
    after(row_above(R, X)), after(row_holes(X, N)), N >= 1,
    after(row_below(R, Y)), after(row_deepest_cover(Y, M)), M >= 5.
value( 45, true, -0.1287) :-
    after(mean_headroom(N)), N >= 1.9,
    after(capped_wells(M)), M >= 9.
value( 46, (column(C), direction(_)),  0.0001) :-
    \+ (after(headroom(C, N)), N >= 2),
    after(above_mean(C, M)), M >= 2,
    after(wall_distance(C, K)), K >= 4.
value( 47, (column(C), direction(D)), -0.0017) :-
    \+ (after(headroom(C, N)), N >= 2),
    after(above_mean(C, M)), M >= 2,
    neighbour(C, D, X), after(cover(X, K)), K >= 1,
    neighbour(C, D, Y), after(above_lowest(Y, L)), L >= 3.
value( 48, (column(C), direction(D)),  0.0027) :-
    \+ (after(headroom(C, N)), N >= 2),
    neighbour(C, D, X), after(landing_row_cells(X, M)), M >= 4.
value( 49, after(row(R)), -0.0752) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5),
    after(row_below(R, Y)), after(row_hole_rows_above(Y, M)), M >= 2.
value( 50, after(row(R)), -0.0650) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5),
    \+ (after(row_above(R, Y)), after(row_cover(Y, M)), M >= 2),
    after(row_above(R, Z)), after(row_hole_rows_above(Z, K)), K >= 1.
value( 51, (column(C), direction(_)), -0.0039) :-
    \+ (after(headroom(C, N)), N >= 2),
    \+ (after(above_lowest(C, M)), M >= 5),
    after(holes(C, K)), K >= 2.
value( 52, (column(C), direction(D)),  0.0052) :-
    \+ (after(headroom(C, N)), N >= 2),
    \+ (after(above_lowest(C, M)), M >= 5),
    \+ (neighbour(C, D, X), after(landing_row_cells(X, K)), K >= 7),
    after(holes(C, L)), L >= 2.
value( 53, (column(C), direction(D)),  0.0229) :-
    \+ (after(headroom(C, N)), N >= 2),
    \+ (after(above_lowest(C, M)), M >= 5),
    neighbour(C, D, X), after(landing_row_cells(X, K)), K >= 7,
    after(holes(C, L)), L >= 1.
value( 54, (column(C), direction(_)), -0.0063) :-
    \+ (after(headroom(C, N)), N >= 2),
    after(above_lowest(C, M)), M >= 7.
value( 55, (column(C), direction(D)),  0.3090) :-
    \+ (after(headroom(C, N)), N >= 2),
    \+ (after(above_lowest(C, M)), M >= 5),
    \+ (neighbour(C, D, X), after(landing_row_cells(X, K)), K >= 7),
    after(greater_rise(C, L)), L >= 0.
value( 56, (column(C), direction(_)),  0.0220) :-
    \+ (after(headroom(C, N)), N >= 2),
    after(above_lowest(C, M)), M >= 5,
    after(hole_rows_over_hole(C, K)), K >= 1.
value( 57, (column(C), direction(D)), -0.0009) :-
    \+ (after(headroom(C, N)), N >= 2),
    \+ (after(above_lowest(C, M)), M >= 5),
    neighbour(C, D, X), after(landing_row_cells(X, K)), K >= 7,
    \+ (after(holes(C, L)), L >= 1),
    neighbour(C, D, Y), after(wid_canyon(Y, J)), J >= 1.
value( 58, after(row(R)),  0.0212) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5),
    \+ (after(row_above(R, Y)), after(row_cover(Y, M)), M >= 2),
    after(row_above(R, Z)), after(row_hole_rows_above(Z, K)), K >= 1,
    after(row_below(R, W)), after(row_holes(W, L)), L >= 1.
value( 59, (column(C), direction(_)),  0.0063) :-
    \+ (after(above_lowest(C, N)), N >= 1),
    \+ (after(lesser_rise(C, M)), M >= 5),
    after(hole_rows_over_hole(C, K)), K >= 0.
value( 60, (column(C), direction(_)),  0.0060) :-
    \+ (after(headroom(C, N)), N >= 2),
    \+ (after(above_lowest(C, M)), M >= 7),
    after(landing_row_cells(C, K)), K >= 3.
value( 61, true, -0.0029) :- after(capped_wells(N)), N >= 11.
value( 62, after(row(R)),  0.0333) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5),
    after(row_below(R, Y)), after(row_hole_rows_above(Y, M)), M >= 2,
    after(row_below(R, Z)), after(row_below_highest(Z, K)), K >= 7.
value( 63, true, -0.1036) :- after(capped_wells(N)), N >= 8.
value( 64, after(row(R)),  0.0038) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5),
    after(row_below(R, Y)), after(row_hole_rows_above(Y, M)), M >= 2,
    after(row_above(R, Z)), after(row_deepest_cover(Z, K)), K >= 2.
value( 65, (column(C), direction(D)), -0.0004) :-
    \+ (after(headroom(C, N)), N >= 2),
    \+ (neighbour(C, D, X), after(lesser_rise(X, M)), M >= 3),
    after(second_rise(C, D, K)), K >= -1.
value( 66, (column(C), direction(D)),  0.0110) :-
    \+ (after(headroom(C, N)), N >= 2),
    \+ (after(above_lowest(C, M)), M >= 5),
    neighbour(C, D, X), after(greater_rise(X, K)), K >= 2.
value( 67, (column(C), direction(D)),  0.0115) :-
    \+ (after(headroom(C, N)), N >= 2),
    neighbour(C, D, X), after(landing_row_cells(X, M)), M >= 6.
value( 68, true,  0.0665) :-
    \+ (after(sz_places(N)), N >= 1),
    after(roofed_rows(M)), M >= 2.
value( 69, after(row(R)), -0.0124) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5),
    after(row_above(R, Y)), after(row_cells(Y, M)), M >= 8,
    after(row_above(R, Z)), after(row_cover(Z, K)), K >= 5.
value( 70, (column(C), direction(D)), -0.0105) :-
    \+ (after(headroom(C, N)), N >= 2),
    after(above_mean(C, M)), M >= 2,
    \+ (neighbour(C, D, X), after(cover(X, K)), K >= 1),
    neighbour(C, D, Y), after(above_mean(Y, L)), L >= -1.
value( 71, true,  0.0997) :-
    after(mean_headroom(N)), N >= 1.9,
    after(capped_wells(M)), M >= 2.
value( 72, true,  0.0129) :-
    after(capped_wells(N)), N >= 8,
    after(least_headroom(M)), M >= 3.
value( 73, true, -0.0233) :-
    after(mean_headroom(N)), N >= 1.9,
    \+ (after(capped_wells(M)), M >= 9),
    after(capped_wells(K)), K >= 2.
value( 74, (column(C), direction(D)), -0.0043) :-
    \+ (after(above_lowest(C, N)), N >= 1),
    \+ (after(lesser_rise(C, M)), M >= 5),
    \+ (after(hole_rows_over_hole(C, K)), K >= 0),
    neighbour(C, D, X), after(holes(X, L)), L >= 2.
value( 75, (column(C), direction(_)),  0.0042) :-
    \+ (after(above_lowest(C, N)), N >= 1),
    \+ (after(lesser_rise(C, M)), M >= 5),
    after(hole_rows_over_hole(C, K)), K >= 0,
    after(landing_row_holes(C, L)), L >= 1.
value( 76, true, -0.2171) :-
    after(mean_headroom(N)), N >= 1.6,
    after(capped_wells(M)), M >= 14.
value( 77, (column(C), direction(_)),  0.0181) :-
    \+ (after(headroom(C, N)), N >= 2),
    after(above_lowest(C, M)), M >= 5,
    \+ (after(hole_rows_over_hole(C, K)), K >= 1),
    after(holes(C, L)), L >= 2.
value( 78, (column(C), direction(D)),  0.0188) :-
    \+ (after(headroom(C, N)), N >= 2),
    \+ (neighbour(C, D, X), after(lesser_rise(X, M)), M >= 3),
    after(second_rise(C, D, K)), K >= -1,
    neighbour(C, D, Y), after(hole_rows_over_hole(Y, L)), L >= 0.
value( 79, (column(C), direction(D)),  0.0176) :- neighbour(C, D, X), after(headroom(X, N)), N >= 3.
value( 80, (column(C), direction(D)),  0.0025) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    neighbour(C, D, X), after(hole_rows_over_hole(X, K)), K >= 3.
value( 81, (column(C), direction(D)), -0.0098) :-
    \+ (after(headroom(C, N)), N >= 2),
    \+ (after(above_lowest(C, M)), M >= 5),
    \+ (neighbour(C, D, X), after(landing_row_cells(X, K)), K >= 7),
    after(greater_rise(C, L)), L >= 0,
    neighbour(C, D, Y), after(lesser_rise(Y, J)), J >= 0.
value( 82, (column(C), direction(D)),  0.2777) :-
    \+ (after(headroom(C, N)), N >= 2),
    \+ (after(above_lowest(C, M)), M >= 5),
    \+ (neighbour(C, D, X), after(landing_row_cells(X, K)), K >= 7),
    \+ (after(greater_rise(C, L)), L >= 0),
    neighbour(C, D, Y), after(above_mean(Y, J)), J >= 0.
value( 83, (column(C), direction(_)), -0.0470) :- after(hole_rows_over_hole(C, N)), N >= 1.
value( 84, true, -0.0744) :-
    after(mean_headroom(N)), N >= 1.9,
    after(capped_wells(M)), M >= 7.
value( 85, true, -0.0011) :-
    after(mean_headroom(N)), N >= 1.9,
    after(capped_wells(M)), M >= 9,
    after(row_transitions(K)), K >= 30.
value( 86, (column(C), direction(_)), -0.0075) :-
    \+ (after(headroom(C, N)), N >= 2),
    after(above_lowest(C, M)), M >= 7,
    after(holes(C, K)), K >= 1.
value( 87, after(row(R)), -0.0036) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5),
    \+ (after(row_hole_rows_above(R, M)), M >= 4),
    after(row_above(R, Y)), after(row_deepest_cover(Y, K)), K >= 3.
value( 88, (column(C), direction(_)), -0.0043) :-
    \+ (after(headroom(C, N)), N >= 2),
    \+ (after(above_lowest(C, M)), M >= 7),
    \+ (after(landing_row_cells(C, K)), K >= 3),
    after(greater_rise(C, L)), L >= 2.
value( 89, true, -0.0229) :- after(capped_wells(N)), N >= 10.
value( 90, true, -0.0212) :-
    after(mean_headroom(N)), N >= 1.9,
    after(capped_wells(M)), M >= 7,
    after(most_headroom(K)), K >= 8.
value( 91, true, -0.0165) :-
    after(mean_headroom(N)), N >= 1.9,
    after(capped_wells(M)), M >= 7,
    after(bumpiness(K)), K >= 14.
value( 92, (column(C), direction(_)),  0.0525) :-
    after(hole_rows_over_hole(C, N)), N >= 1,
    after(hole_rows_over_top(C, M)), M >= 1.
value( 93, true, -0.2742) :-
    \+ (after(capped_wells(N)), N >= 8),
    after(least_headroom(M)), M >= 2.
value( 94, (column(C), direction(D)),  0.0005) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 3),
    neighbour(C, D, Y), after(open_hole(Y)).
value( 95, (column(C), direction(D)),  0.1295) :-
    \+ (after(headroom(C, N)), N >= 2),
    neighbour(C, D, X), after(landing_row_holes(X, M)), M >= 1.
value( 96, after(row(R)), -0.0010) :-
    after(row_above(R, X)), after(row_cells(X, N)), N >= 8,
    after(row_below(R, Y)), after(row_hole_rows_above(Y, M)), M >= 3,
    after(row_above_lowest(R, K)), K >= -1.
value( 97, (column(C), direction(D)),  0.0048) :-
    after(hole_rows_over_hole(C, N)), N >= 1,
    neighbour(C, D, X), after(rise(X, D, M)), M >= 3.
value( 98, (column(C), direction(D)),  0.0242) :-
    after(headroom(C, N)), N >= 2,
    after(lesser_rise(C, M)), M >= 3,
    \+ (after(hole_rows_over_hole(C, K)), K >= 2),
    neighbour(C, D, X), after(headroom(X, L)), L >= 5.
value( 99, true, -0.0168) :-
    \+ (after(capped_wells(N)), N >= 8),
    \+ (after(least_headroom(M)), M >= 2),
    after(capped_wells(K)), K >= 6.
value(100, (column(C), direction(D)), -0.0046) :-
    after(hole_rows_over_hole(C, N)), N >= 1,
    neighbour(C, D, X), after(rise(X, D, M)), M >= 3,
    neighbour(C, D, Y), after(above_lowest(Y, K)), K >= 2.
value(101, (column(C), direction(D)), -0.0306) :-
    \+ (after(headroom(C, N)), N >= 2),
    \+ (after(above_lowest(C, M)), M >= 5),
    \+ (neighbour(C, D, X), after(landing_row_cells(X, K)), K >= 7),
    after(greater_rise(C, L)), L >= 0,
    after(above_lowest(C, J)), J >= 2.
value(102, after(row(R)), -0.0427) :-
    after(row_above(R, X)), after(row_holes(X, N)), N >= 1,
    \+ (after(row_below(R, Y)), after(row_deepest_cover(Y, M)), M >= 5),
    after(row_above(R, Z)), after(row_hole_rows_above(Z, K)), K >= 2.
value(103, (column(C), direction(D)),  0.0016) :-
    \+ (after(headroom(C, N)), N >= 2),
    \+ (after(above_lowest(C, M)), M >= 5),
    neighbour(C, D, X), after(landing_row_cells(X, K)), K >= 7,
    neighbour(C, D, Y), after(hole_rows_over_hole(Y, L)), L >= 3.
value(104, (column(C), direction(_)),  0.1136) :-
    after(headroom(C, N)), N >= 2,
    after(lesser_rise(C, M)), M >= 3,
    after(landing_row_holes(C, K)), K >= 1.
value(105, (column(C), direction(D)),  0.0190) :- neighbour(C, D, X), after(headroom(X, N)), N >= 4.
value(106, (column(C), direction(_)), -0.0134) :-
    \+ (after(headroom(C, N)), N >= 2),
    after(above_mean(C, M)), M >= 2,
    \+ (after(wall_distance(C, K)), K >= 4),
    after(wall_distance(C, L)), L >= 3.
value(107, true,  0.0308) :-
    after(mean_headroom(N)), N >= 1.9,
    \+ (after(capped_wells(M)), M >= 9),
    after(capped_wells(K)), K >= 2,
    after(unit_steps(L)), L >= 3.
value(108, true,  0.0799) :-
    after(mean_headroom(N)), N >= 1.9,
    after(capped_wells(M)), M >= 7,
    after(most_headroom(K)), K >= 10.
value(109, (column(C), direction(_)),  0.0222) :-
    \+ (after(headroom(C, N)), N >= 2),
    \+ (after(above_mean(C, M)), M >= 2),
    after(hole_rows_over_hole(C, K)), K >= 1.
value(110, true, -0.0992) :-
    \+ (after(capped_wells(N)), N >= 11),
    after(rows_with_holes(M)), M >= 4.
value(111, after(row(R)), -0.0340) :-
    after(row_above(R, X)), after(row_holes(X, N)), N >= 1,
    \+ (after(row_below(R, Y)), after(row_deepest_cover(Y, M)), M >= 5),
    \+ (after(row_above(R, Z)), after(row_hole_rows_above(Z, K)), K >= 2),
    after(row_hole_rows_above(R, L)), L >= 2.
value(112, (column(C), direction(D)), -0.0026) :-
    \+ (after(above_lowest(C, N)), N >= 1),
    \+ (after(lesser_rise(C, M)), M >= 5),
    after(hole_rows_over_hole(C, K)), K >= 0,
    neighbour(C, D, X), after(landing_row_cells(X, L)), L >= 8.
value(113, true, -0.0436) :-
    after(mean_headroom(N)), N >= 1.6,
    \+ (after(capped_wells(M)), M >= 17),
    after(row_transitions(K)), K >= 32.
value(114, true, -0.0485) :-
    after(mean_headroom(N)), N >= 1.9,
    after(capped_wells(M)), M >= 2,
    after(row_transitions(K)), K >= 28.
value(115, (column(C), direction(_)),  0.0080) :-
    after(hole_rows_over_hole(C, N)), N >= 1,
    after(wid_canyon(C, M)), M >= 1.
value(116, true,  0.2854) :-
    \+ (after(capped_wells(N)), N >= 8),
    after(least_headroom(M)), M >= 2,
    after(num_holes(K)), K >= 1.
value(117, (column(C), direction(D)), -0.0203) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 4),
    after(wall_distance(C, M)), M >= 4.
value(118, true, -0.0840) :-
    after(mean_headroom(N)), N >= 1.6,
    \+ (after(capped_wells(M)), M >= 12),
    after(capped_wells(K)), K >= 6.
value(119, (column(C), direction(D)),  0.1432) :-
    after(headroom(C, N)), N >= 2,
    after(lesser_rise(C, M)), M >= 3,
    neighbour(C, D, X), after(lesser_rise(X, K)), K >= -3.
value(120, after(row(R)),  0.0133) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5),
    after(row_above(R, Y)), after(row_cells(Y, M)), M >= 8,
    \+ (after(row_above(R, Z)), after(row_cover(Z, K)), K >= 5),
    after(row_below(R, W)), after(row_above_lowest(W, L)), L >= 1.
value(121, (column(C), direction(D)),  0.0112) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 3,
    after(headroom(C, M)), M >= 5.
value(122, (column(C), direction(D)),  0.0166) :-
    after(headroom(C, N)), N >= 2,
    after(lesser_rise(C, M)), M >= 3,
    \+ (after(hole_rows_over_hole(C, K)), K >= 2),
    \+ (neighbour(C, D, X), after(headroom(X, L)), L >= 5),
    after(hole_rows_over_top(C, J)), J >= 2.
value(123, after(row(R)),  0.0367) :-
    after(row_above(R, X)), after(row_cells(X, N)), N >= 8,
    after(row_below(R, Y)), after(row_hole_rows_above(Y, M)), M >= 3,
    after(row_above_lowest(R, K)), K >= -1,
    after(row_below(R, Z)), after(row_below_highest(Z, L)), L >= 7.
value(124, true,  0.0769) :-
    \+ (after(capped_wells(N)), N >= 8),
    after(least_headroom(M)), M >= 2,
    \+ (after(num_holes(K)), K >= 1),
    after(row_transitions(L)), L >= 24.
value(125, after(row(R)),  0.0115) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5),
    after(row_above(R, Y)), after(row_cells(Y, M)), M >= 8,
    after(row_cells(R, K)), K >= 9.
value(126, true, -0.1693) :-
    after(mean_headroom(N)), N >= 1.6,
    \+ (after(capped_wells(M)), M >= 12),
    after(rows_with_holes(K)), K >= 7.
value(127, (column(C), direction(_)),  0.0265) :-
    \+ (after(hole_rows_over_hole(C, N)), N >= 1),
    after(landing_row_holes(C, M)), M >= 1.
value(128, (column(C), direction(D)), -0.0339) :-
    after(headroom(C, N)), N >= 2,
    neighbour(C, D, X), after(landing_row_holes(X, M)), M >= 1.
value(129, (column(C), direction(D)),  0.0875) :-
    neighbour(C, D, X), after(landing_row_holes(X, N)), N >= 1.
value(130, (column(C), direction(D)), -0.1881) :-
    \+ (after(lesser_rise(C, N)), N >= 7),
    neighbour(C, D, X), after(landing_row_holes(X, M)), M >= 1.
value(131, (column(C), direction(D)),  0.1275) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    neighbour(C, D, X), after(landing_row_holes(X, K)), K >= 1.
value(132, (column(C), direction(D)),  0.0323) :-
    after(headroom(C, N)), N >= 2,
    neighbour(C, D, X), after(landing_row_holes(X, M)), M >= 1,
    after(hole_rows_over_top(C, K)), K >= 1.
value(133, (column(C), direction(D)), -0.0404) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    neighbour(C, D, X), after(landing_row_holes(X, K)), K >= 1,
    after(hole_rows_over_top(C, L)), L >= 1.
value(134, true,  0.1149) :-
    after(mean_headroom(N)), N >= 1.9,
    after(capped_wells(M)), M >= 2,
    \+ (after(row_transitions(K)), K >= 28),
    after(roofed_rows(L)), L >= 2.
value(135, true, -0.0474) :-
    after(mean_headroom(N)), N >= 1.9,
    after(capped_wells(M)), M >= 5.
value(136, true, -0.0362) :-
    after(mean_headroom(N)), N >= 1.6,
    \+ (after(capped_wells(M)), M >= 12),
    after(capped_wells(K)), K >= 5.
value(137, (column(C), direction(D)),  0.0182) :-
    after(headroom(C, N)), N >= 2,
    neighbour(C, D, X), after(greater_rise(X, M)), M >= 1.
value(138, true,  0.1163) :-
    \+ (after(capped_wells(N)), N >= 8),
    after(least_headroom(M)), M >= 2,
    \+ (after(num_holes(K)), K >= 1),
    after(row_transitions(L)), L >= 26.
value(139, true, -0.1034) :-
    after(mean_headroom(N)), N >= 1.6,
    \+ (after(capped_wells(M)), M >= 12),
    \+ (after(rows_with_holes(K)), K >= 7),
    after(rows_with_holes(L)), L >= 5.
value(140, (column(C), direction(D)), -0.0060) :-
    \+ (after(lesser_rise(C, N)), N >= 7),
    \+ (neighbour(C, D, X), after(landing_row_holes(X, M)), M >= 1),
    neighbour(C, D, Y), after(height_canyon(Y, K)), K >= 2.
value(141, (column(C), direction(D)),  0.2874) :-
    \+ (after(headroom(C, N)), N >= 2),
    \+ (after(above_lowest(C, M)), M >= 5),
    \+ (neighbour(C, D, X), after(landing_row_cells(X, K)), K >= 7),
    \+ (after(greater_rise(C, L)), L >= 0),
    \+ (neighbour(C, D, Y), after(above_mean(Y, J)), J >= 0),
    neighbour(C, D, Z), after(landing_row_holes(Z, N1)), N1 >= 0.
value(142, (column(C), direction(D)),  0.0130) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 3),
    neighbour(C, D, Y), after(hole_rows_over_hole(Y, M)), M >= 2.
value(143, (column(C), direction(_)), -0.1187) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    after(lesser_rise(C, K)), K >= 1.
value(144, (column(C), direction(D)),  0.0133) :-
    \+ (after(hole_rows_over_hole(C, N)), N >= 1),
    after(landing_row_holes(C, M)), M >= 1,
    after(second_rise(C, D, K)), K >= 3.
value(145, after(row(R)),  0.0014) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5),
    \+ (after(row_below(R, Y)), after(row_hole_rows_above(Y, M)), M >= 2),
    after(row_deepest_cover(R, K)), K >= 2.
value(146, true,  0.0946) :-
    after(mean_headroom(N)), N >= 1.9,
    \+ (after(capped_wells(M)), M >= 2),
    after(row_transitions(K)), K >= 22.
value(147, (column(C), direction(_)),  0.0106) :-
    after(headroom(C, N)), N >= 2,
    after(landing_row_holes(C, M)), M >= 1.
value(148, true,  0.0497) :-
    \+ (after(mean_headroom(N)), N >= 1.9),
    after(capped_wells(M)), M >= 9,
    after(column_transitions(K)), K >= 30.
value(149, (column(C), direction(D)), -0.0040) :-
    \+ (after(lesser_rise(C, N)), N >= 7),
    \+ (neighbour(C, D, X), after(landing_row_holes(X, M)), M >= 1),
    neighbour(C, D, Y), after(height_canyon(Y, K)), K >= 2,
    neighbour(C, D, Z), after(above_mean(Z, L)), L >= -1.
value(150, after(row(R)),  0.0539) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5),
    after(row_above(R, Y)), after(row_cells(Y, M)), M >= 8,
    \+ (after(row_cells(R, K)), K >= 9),
    after(row_below(R, Z)), after(row_above_lowest(Z, L)), L >= 0.
value(151, (column(C), direction(D)), -0.0132) :-
    \+ (after(lesser_rise(C, N)), N >= 3),
    \+ (neighbour(C, D, X), after(hole_rows_over_hole(X, M)), M >= 3),
    after(headroom(C, K)), K >= 9.
value(152, (column(C), direction(D)),  0.0206) :-
    \+ (after(above_lowest(C, N)), N >= 1),
    \+ (after(lesser_rise(C, M)), M >= 5),
    \+ (after(hole_rows_over_hole(C, K)), K >= 0),
    \+ (neighbour(C, D, X), after(holes(X, L)), L >= 2),
    neighbour(C, D, Y), after(headroom(Y, J)), J >= 6.
value(153, (column(C), direction(_)),  0.1657) :-
    after(headroom(C, N)), N >= 2,
    after(lesser_rise(C, M)), M >= 3,
    \+ (after(landing_row_holes(C, K)), K >= 1),
    after(hole_rows_over_top(C, L)), L >= 1.
value(154, true,  0.0904) :-
    \+ (after(capped_wells(N)), N >= 11),
    after(unit_steps(M)), M >= 2.
value(155, true,  0.0262) :- after(unit_steps(N)), N >= 4.
value(156, after(row(R)),  0.0100) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5),
    \+ (after(row_above(R, Y)), after(row_cover(Y, M)), M >= 2),
    after(row_above(R, Z)), after(row_cells(Z, K)), K >= 6.
value(157, after(row(R)),  0.0880) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5),
    after(row_below(R, Y)), after(row_hole_rows_above(Y, M)), M >= 2,
    \+ (after(row_below(R, Z)), after(row_below_highest(Z, K)), K >= 7),
    after(row_above_lowest(R, L)), L >= 2.
value(158, true,  0.1274) :-
    \+ (after(mean_headroom(N)), N >= 1.9),
    after(row_transitions(M)), M >= 34.
value(159, (column(C), direction(D)),  0.0973) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    after(lesser_rise(C, K)), K >= 1,
    after(tilt(C, D, L)), L >= 0.
value(160, (column(C), direction(D)), -0.1013) :-
    after(headroom(C, N)), N >= 2,
    \+ (neighbour(C, D, X), after(greater_rise(X, M)), M >= 1),
    after(landing_row_cells(C, K)), K >= 8.
value(161, after(row(R)), -0.0178) :-
    after(row_above(R, X)), after(row_cells(X, N)), N >= 8,
    \+ (after(row_below(R, Y)), after(row_hole_rows_above(Y, M)), M >= 3),
    after(row_above_lowest(R, K)), K >= 3.
value(162, after(row(R)), -0.2110) :-
    \+ (after(row_above(R, X)), after(row_holes(X, N)), N >= 1),
    after(row_deepest_cover(R, M)), M >= 3.
value(163, after(row(R)), -0.0054) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5),
    after(row_above(R, Y)), after(row_cover(Y, M)), M >= 2,
    after(row_above(R, Z)), after(row_above_lowest(Z, K)), K >= 2.
value(164, true,  0.0601) :-
    after(capped_wells(N)), N >= 5,
    after(mean_headroom(M)), M >= 6.3.
value(165, (column(C), direction(D)),  0.0309) :-
    neighbour(C, D, X), after(landing_row_holes(X, N)), N >= 1,
    after(wid_canyon(C, M)), M >= 1.
value(166, (column(C), direction(D)), -0.0276) :-
    \+ (after(lesser_rise(C, N)), N >= 7),
    neighbour(C, D, X), after(landing_row_holes(X, M)), M >= 1,
    after(height_canyon(C, K)), K >= 1.
value(167, (column(C), direction(D)),  0.0309) :-
    after(headroom(C, N)), N >= 2,
    neighbour(C, D, X), after(landing_row_holes(X, M)), M >= 1,
    after(wid_canyon(C, K)), K >= 1.
value(168, (column(C), direction(D)), -0.0064) :-
    after(headroom(C, N)), N >= 2,
    \+ (neighbour(C, D, X), after(greater_rise(X, M)), M >= 1),
    after(landing_row_cells(C, K)), K >= 8,
    after(lesser_rise(C, L)), L >= 2.
value(169, (column(C), direction(D)), -0.0125) :-
    neighbour(C, D, X), after(landing_row_holes(X, N)), N >= 1,
    after(lesser_rise(C, M)), M >= -1.
value(170, after(row(R)),  0.4135) :-
    after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 7.
value(171, (column(C), direction(D)),  0.0841) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    after(lesser_rise(C, K)), K >= 1,
    \+ (after(tilt(C, D, L)), L >= 0),
    neighbour(C, D, X), after(landing_row_cells(X, J)), J >= 8.
value(172, (column(C), direction(D)),  0.0138) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 3,
    after(headroom(C, M)), M >= 5,
    after(wid_canyon(C, K)), K >= 1.
value(173, (column(C), direction(_)), -0.0072) :-
    after(headroom(C, N)), N >= 2,
    after(open_hole(C)).
value(174, (column(C), direction(D)), -0.0181) :-
    \+ (after(lesser_rise(C, N)), N >= 7),
    \+ (neighbour(C, D, X), after(landing_row_holes(X, M)), M >= 1),
    neighbour(C, D, Y), after(height_canyon(Y, K)), K >= 2,
    neighbour(C, D, Z), after(above_mean(Z, L)), L >= -1,
    neighbour(C, D, W), after(landing_row_cells(W, J)), J >= 6.
value(175, true,  0.0340) :-
    after(mean_headroom(N)), N >= 1.6,
    \+ (after(capped_wells(M)), M >= 17),
    \+ (after(row_transitions(K)), K >= 32),
    after(jl_places(L)), L >= 2.
value(176, (column(C), direction(D)),  0.0167) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 4),
    neighbour(C, D, Y), after(hole_rows_over_hole(Y, M)), M >= 1.
value(177, (column(C), direction(D)),  0.0430) :-
    after(headroom(C, N)), N >= 2,
    neighbour(C, D, X), after(greater_rise(X, M)), M >= 1,
    after(height_canyon(C, K)), K >= 1.
value(178, (column(C), direction(D)),  0.0887) :-
    after(headroom(C, N)), N >= 2,
    \+ (neighbour(C, D, X), after(greater_rise(X, M)), M >= 1),
    after(landing_row_cells(C, K)), K >= 8,
    after(tilt(C, D, L)), L >= -1.
value(179, true,  0.0819) :-
    \+ (after(mean_headroom(N)), N >= 1.6),
    after(row_transitions(M)), M >= 30.
value(180, true,  0.0292) :-
    after(mean_headroom(N)), N >= 1.9,
    after(capped_wells(M)), M >= 2,
    after(sz_places(K)), K >= 2.
value(181, true,  0.0407) :-
    \+ (after(capped_wells(N)), N >= 10),
    after(least_headroom(M)), M >= 1.
value(182, (column(C), direction(_)), -0.0185) :-
    \+ (after(hole_rows_over_hole(C, N)), N >= 1),
    \+ (after(landing_row_holes(C, M)), M >= 1),
    after(cover(C, K)), K >= 2.
value(183, (column(C), direction(D)),  0.0171) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    after(lesser_rise(C, K)), K >= 1,
    after(tilt(C, D, L)), L >= 0,
    after(rise(C, D, J)), J >= 2.
value(184, (column(C), direction(D)),  0.0171) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    after(lesser_rise(C, K)), K >= 1,
    after(tilt(C, D, L)), L >= 0,
    after(greater_rise(C, J)), J >= 2.
value(185, (column(C), direction(D)),  0.0014) :-
    \+ (after(above_lowest(C, N)), N >= 1),
    \+ (after(lesser_rise(C, M)), M >= 5),
    \+ (after(hole_rows_over_hole(C, K)), K >= 0),
    \+ (neighbour(C, D, X), after(holes(X, L)), L >= 2),
    neighbour(C, D, Y), after(headroom(Y, J)), J >= 6,
    after(rise_behind(C, D, N1)), N1 >= 3.
value(186, (column(C), direction(D)),  0.0315) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    \+ (neighbour(C, D, X), after(hole_rows_over_hole(X, K)), K >= 3),
    \+ (after(headroom(C, L)), L >= 9),
    after(landing_row_cells(C, J)), J >= 6.
value(187, (column(C), direction(D)), -0.0132) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 3,
    after(headroom(C, M)), M >= 5,
    after(wid_canyon(C, K)), K >= 1,
    after(landing_row_cells(C, L)), L >= 4.
value(188, (column(C), direction(D)),  0.0027) :-
    after(headroom(C, N)), N >= 2,
    neighbour(C, D, X), after(greater_rise(X, M)), M >= 1,
    neighbour(C, D, Y), after(lesser_rise(Y, K)), K >= 0.
value(189, (column(C), direction(D)), -0.0414) :-
    after(headroom(C, N)), N >= 2,
    \+ (neighbour(C, D, X), after(landing_row_holes(X, M)), M >= 1),
    neighbour(C, D, Y), after(lesser_rise(Y, K)), K >= 2.
value(190, true,  0.0567) :-
    after(mean_headroom(N)), N >= 1.6,
    \+ (after(capped_wells(M)), M >= 6),
    after(capped_wells(K)), K >= 4.
value(191, true, -0.0078) :-
    after(mean_headroom(N)), N >= 1.9,
    after(flat_pairs(M)), M >= 1.
value(192, after(row(R)), -0.0388) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5),
    \+ (after(row_above(R, Y)), after(row_cover(Y, M)), M >= 2),
    \+ (after(row_above(R, Z)), after(row_cells(Z, K)), K >= 6),
    after(row_below(R, W)), after(row_cover(W, L)), L >= 2.
value(193, (column(C), direction(D)), -0.0099) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    after(lesser_rise(C, K)), K >= 1,
    \+ (after(tilt(C, D, L)), L >= 0),
    \+ (neighbour(C, D, X), after(landing_row_cells(X, J)), J >= 8),
    after(landing_row_cells(C, N1)), N1 >= 6.
value(194, (column(C), direction(D)),  0.0791) :-
    after(headroom(C, N)), N >= 2,
    \+ (neighbour(C, D, X), after(greater_rise(X, M)), M >= 1),
    after(landing_row_cells(C, K)), K >= 8,
    \+ (after(tilt(C, D, L)), L >= -1),
    neighbour(C, D, Y), after(rise(Y, D, J)), J >= 0.
value(195, after(row(R)), -0.0945) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5),
    after(row_above(R, Y)), after(row_cells(Y, M)), M >= 8,
    after(row_cells(R, K)), K >= 9,
    after(row_above(R, Z)), after(row_above_lowest(Z, L)), L >= 2.
value(196, true, -0.0830) :-
    after(mean_headroom(N)), N >= 1.9,
    after(capped_wells(M)), M >= 2,
    \+ (after(row_transitions(K)), K >= 28),
    after(roofed_rows(L)), L >= 2,
    after(row_transitions(J)), J >= 24.
value(197, true, -0.0934) :-
    after(mean_headroom(N)), N >= 1.6,
    \+ (after(capped_wells(M)), M >= 14),
    after(row_transitions(K)), K >= 26.
value(198, (column(C), direction(D)), -0.0190) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    after(lesser_rise(C, K)), K >= 1,
    after(tilt(C, D, L)), L >= 0,
    after(rise(C, D, J)), J >= 2,
    neighbour(C, D, X), after(rise(X, D, N1)), N1 >= 1.
value(199, (column(C), direction(D)), -0.0116) :-
    \+ (after(headroom(C, N)), N >= 2),
    after(above_mean(C, M)), M >= 2,
    neighbour(C, D, X), after(above_lowest(X, K)), K >= 8.
value(200, true,  0.1469) :-
    after(mean_headroom(N)), N >= 1.6,
    after(capped_wells(M)), M >= 17,
    after(rows_with_holes(K)), K >= 6.
value(201, (column(C), direction(D)),  0.0050) :-
    after(headroom(C, N)), N >= 2,
    neighbour(C, D, X), after(greater_rise(X, M)), M >= 1,
    after(height_canyon(C, K)), K >= 1,
    after(above_lowest(C, L)), L >= 2.
value(202, true,  0.0010) :-
    after(mean_headroom(N)), N >= 1.6,
    \+ (after(capped_wells(M)), M >= 17),
    \+ (after(row_transitions(K)), K >= 32),
    after(flat_pairs(L)), L >= 2.
value(203, true,  0.0490) :-
    after(capped_wells(N)), N >= 2,
    after(row_transitions(M)), M >= 28,
    after(mean_headroom(K)), K >= 7.7.
value(204, (column(C), direction(D)), -0.0926) :-
    after(lesser_rise(C, N)), N >= 3,
    \+ (neighbour(C, D, X), after(lesser_rise(X, M)), M >= -3),
    after(headroom(C, K)), K >= 9.
value(205, (column(C), direction(D)), -0.0264) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    \+ (neighbour(C, D, X), after(hole_rows_over_hole(X, K)), K >= 3),
    \+ (after(headroom(C, L)), L >= 9),
    after(landing_row_cells(C, J)), J >= 6,
    after(lesser_rise(C, N1)), N1 >= -1.
value(206, (column(C), direction(D)),  0.0194) :-
    after(headroom(C, N)), N >= 2,
    neighbour(C, D, X), after(greater_rise(X, M)), M >= 1,
    \+ (neighbour(C, D, Y), after(lesser_rise(Y, K)), K >= 0),
    neighbour(C, D, Z), after(lesser_rise(Z, L)), L >= -1.
value(207, (column(C), direction(D)), -0.0006) :-
    after(headroom(C, N)), N >= 2,
    neighbour(C, D, X), after(greater_rise(X, M)), M >= 1,
    neighbour(C, D, Y), after(lesser_rise(Y, K)), K >= -1.
value(208, true, -0.0851) :-
    after(mean_headroom(N)), N >= 1.9,
    \+ (after(capped_wells(M)), M >= 9),
    after(capped_wells(K)), K >= 2,
    after(rows_with_holes(L)), L >= 3.
value(209, true, -0.0900) :-
    after(mean_headroom(N)), N >= 1.9,
    after(capped_wells(M)), M >= 5,
    after(rows_with_holes(K)), K >= 7.
value(210, (column(C), direction(D)), -0.0193) :-
    after(headroom(C, N)), N >= 2,
    \+ (neighbour(C, D, X), after(greater_rise(X, M)), M >= 1),
    after(landing_row_cells(C, K)), K >= 8,
    \+ (after(tilt(C, D, L)), L >= -1),
    after(below_highest(C, J)), J >= 7.
value(211, true, -0.1343) :- after(rows_with_holes(N)), N >= 2.
value(212, after(row(R)), -0.0455) :-
    \+ (after(row_above(R, X)), after(row_holes(X, N)), N >= 1),
    \+ (after(row_deepest_cover(R, M)), M >= 3),
    after(row_below(R, Y)), after(row_deepest_cover(Y, K)), K >= 6.
value(213, (column(C), direction(D)),  0.1254) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    after(lesser_rise(C, K)), K >= 1,
    \+ (after(tilt(C, D, L)), L >= 0),
    after(hole_rows_over_top(C, J)), J >= 1.
value(214, true,  0.0943) :-
    \+ (after(sz_places(N)), N >= 1),
    after(num_holes(M)), M >= 7.
value(215, (column(C), direction(D)),  0.0029) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 3),
    \+ (neighbour(C, D, Y), after(hole_rows_over_hole(Y, M)), M >= 2),
    after(headroom(C, K)), K >= 7.
value(216, (column(C), direction(D)),  0.0033) :-
    after(headroom(C, N)), N >= 2,
    neighbour(C, D, X), after(greater_rise(X, M)), M >= 1,
    neighbour(C, D, Y), after(lesser_rise(Y, K)), K >= 0,
    neighbour(C, D, Z), after(above_lowest(Z, L)), L >= 3.
value(217, (column(C), direction(D)),  0.0010) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    neighbour(C, D, X), after(landing_row_holes(X, K)), K >= 1,
    neighbour(C, D, Y), after(landing_row_cells(Y, L)), L >= 8.
value(218, (column(C), direction(D)), -0.0347) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 3),
    after(headroom(C, M)), M >= 7.
value(219, true, -0.0362) :- after(unit_steps(N)), N >= 6.
value(220, (column(C), direction(_)),  0.0058) :-
    \+ (after(above_lowest(C, N)), N >= 1),
    \+ (after(lesser_rise(C, M)), M >= 5),
    after(wid_canyon(C, K)), K >= 1.
value(221, after(row(R)),  0.0456) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5),
    \+ (after(row_above(R, Y)), after(row_cover(Y, M)), M >= 2),
    after(row_above(R, Z)), after(row_hole_rows_above(Z, K)), K >= 1,
    \+ (after(row_below(R, W)), after(row_holes(W, L)), L >= 1),
    after(row_above(R, U)), after(row_holes(U, J)), J >= 1.
value(222, (column(C), direction(D)),  0.0103) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 3,
    \+ (after(headroom(C, M)), M >= 5),
    neighbour(C, D, Y), after(rise(Y, D, K)), K >= 4.
value(223, (column(C), direction(_)),  0.0770) :-
    after(headroom(C, N)), N >= 2,
    after(lesser_rise(C, M)), M >= 3,
    after(hole_rows_over_top(C, K)), K >= 2.
value(224, (column(C), direction(D)), -0.0068) :-
    after(headroom(C, N)), N >= 2,
    neighbour(C, D, X), after(greater_rise(X, M)), M >= 1,
    neighbour(C, D, Y), after(lesser_rise(Y, K)), K >= 0,
    neighbour(C, D, Z), after(landing_row_cells(Z, L)), L >= 5.
value(225, (column(C), direction(D)),  0.0187) :-
    after(headroom(C, N)), N >= 2,
    \+ (neighbour(C, D, X), after(greater_rise(X, M)), M >= 1),
    after(rise_behind(C, D, K)), K >= 0.
value(226, (column(C), direction(D)), -0.0024) :-
    after(headroom(C, N)), N >= 2,
    \+ (neighbour(C, D, X), after(landing_row_holes(X, M)), M >= 1),
    after(landing_row_cells(C, K)), K >= 2.
value(227, (column(C), direction(D)),  0.0210) :-
    \+ (after(lesser_rise(C, N)), N >= 3),
    \+ (neighbour(C, D, X), after(hole_rows_over_hole(X, M)), M >= 3),
    after(headroom(C, K)), K >= 9,
    neighbour(C, D, Y), after(above_lowest(Y, L)), L >= 3.
value(228, (column(C), direction(D)), -0.0433) :-
    after(headroom(C, N)), N >= 2,
    \+ (neighbour(C, D, X), after(greater_rise(X, M)), M >= 1),
    after(landing_row_cells(C, K)), K >= 8,
    \+ (after(tilt(C, D, L)), L >= -1),
    neighbour(C, D, Y), after(rise(Y, D, J)), J >= 0,
    neighbour(C, D, Z), after(landing_row_cells(Z, N1)), N1 >= 7.
value(229, (column(C), direction(_)),  0.0246) :-
    \+ (after(hole_rows_over_hole(C, N)), N >= 1),
    \+ (after(landing_row_holes(C, M)), M >= 1),
    \+ (after(cover(C, K)), K >= 2),
    after(hole_rows_over_top(C, L)), L >= 1.
value(230, true, -0.0524) :- after(row_transitions(N)), N >= 24.
value(231, (column(C), direction(D)), -0.0118) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 3,
    after(headroom(C, M)), M >= 5,
    after(wid_canyon(C, K)), K >= 1,
    neighbour(C, D, Y), after(hole_rows_over_hole(Y, L)), L >= 0.
value(232, true, -0.1406) :-
    after(mean_headroom(N)), N >= 1.9,
    after(capped_wells(M)), M >= 5,
    \+ (after(rows_with_holes(K)), K >= 7),
    after(deep_wells(L)), L >= 1.
value(233, (column(C), direction(_)), -0.0013) :- after(landing_row_cells(C, N)), N >= 3.
value(234, true,  0.1565) :-
    \+ (after(mean_headroom(N)), N >= 1.6),
    after(roofed_rows(M)), M >= 7.
value(235, (column(C), direction(D)), -0.1078) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    after(lesser_rise(C, K)), K >= 1,
    \+ (after(tilt(C, D, L)), L >= 0),
    after(hole_rows_over_top(C, J)), J >= 1,
    neighbour(C, D, X), after(hole_rows_over_top(X, N1)), N1 >= 1.
value(236, (column(C), direction(D)), -0.0093) :-
    after(headroom(C, N)), N >= 2,
    \+ (neighbour(C, D, X), after(greater_rise(X, M)), M >= 1),
    \+ (after(landing_row_cells(C, K)), K >= 8),
    after(wall_distance(C, L)), L >= 2.
value(237, (column(C), direction(D)), -0.0024) :-
    after(headroom(C, N)), N >= 2,
    \+ (neighbour(C, D, X), after(landing_row_holes(X, M)), M >= 1),
    after(landing_row_cells(C, K)), K >= 2,
    neighbour(C, D, Y), after(height_canyon(Y, L)), L >= 1.
value(238, (column(C), direction(D)), -0.0024) :-
    after(headroom(C, N)), N >= 2,
    \+ (neighbour(C, D, X), after(landing_row_holes(X, M)), M >= 1),
    after(landing_row_cells(C, K)), K >= 2,
    neighbour(C, D, Y), after(wid_canyon(Y, L)), L >= 1.
value(239, true, -0.0669) :-
    after(mean_headroom(N)), N >= 1.9,
    after(flat_pairs(M)), M >= 1,
    after(row_transitions(K)), K >= 30.
value(240, (column(C), direction(D)), -0.0627) :-
    \+ (after(lesser_rise(C, N)), N >= 7),
    \+ (neighbour(C, D, X), after(landing_row_holes(X, M)), M >= 1),
    neighbour(C, D, Y), after(height_canyon(Y, K)), K >= 2,
    \+ (neighbour(C, D, Z), after(above_mean(Z, L)), L >= -1),
    after(second_rise(C, D, J)), J >= 3.
value(241, (column(C), direction(D)), -0.0162) :-
    after(headroom(C, N)), N >= 2,
    after(landing_row_holes(C, M)), M >= 1,
    neighbour(C, D, X), after(lesser_rise(X, K)), K >= 2.
value(242, (column(C), direction(D)),  0.0422) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    after(lesser_rise(C, K)), K >= 1,
    \+ (after(tilt(C, D, L)), L >= 0),
    \+ (neighbour(C, D, X), after(landing_row_cells(X, J)), J >= 8),
    neighbour(C, D, Y), after(wall_distance(Y, N1)), N1 >= 2.
value(243, (column(C), direction(D)), -0.0165) :-
    \+ (after(headroom(C, N)), N >= 2),
    neighbour(C, D, X), after(landing_row_cells(X, M)), M >= 6,
    after(headroom(C, K)), K >= 1.
value(244, after(row(R)),  0.0222) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5),
    \+ (after(row_above(R, Y)), after(row_cover(Y, M)), M >= 2),
    \+ (after(row_above(R, Z)), after(row_cells(Z, K)), K >= 6),
    \+ (after(row_below(R, W)), after(row_cover(W, L)), L >= 2),
    after(row_holes(R, J)), J >= 1.
value(245, after(row(R)),  0.0222) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5),
    \+ (after(row_above(R, Y)), after(row_cover(Y, M)), M >= 2),
    \+ (after(row_above(R, Z)), after(row_cells(Z, K)), K >= 6),
    \+ (after(row_below(R, W)), after(row_cover(W, L)), L >= 2),
    after(row_cover(R, J)), J >= 1.
value(246, after(row(R)),  0.0055) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5),
    \+ (after(row_above(R, Y)), after(row_cover(Y, M)), M >= 2),
    \+ (after(row_above(R, Z)), after(row_cells(Z, K)), K >= 6),
    after(row_below(R, W)), after(row_cover(W, L)), L >= 2,
    after(row_below(R, U)), after(row_cells(U, J)), J >= 7.
value(247, true, -0.0941) :-
    after(mean_headroom(N)), N >= 1.6,
    \+ (after(capped_wells(M)), M >= 6),
    after(capped_wells(K)), K >= 4,
    after(roofed_rows(L)), L >= 1.
value(248, after(row(R)), -0.0470) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5),
    \+ (after(row_above(R, Y)), after(row_cover(Y, M)), M >= 2),
    \+ (after(row_above(R, Z)), after(row_cells(Z, K)), K >= 6),
    after(row_cells(R, L)), L >= 9.
value(249, (column(C), direction(_)),  0.0474) :-
    after(headroom(C, N)), N >= 2,
    after(lesser_rise(C, M)), M >= 3,
    after(hole_rows_over_top(C, K)), K >= 3.
value(250, true,  0.0033) :-
    after(mean_headroom(N)), N >= 1.6,
    \+ (after(capped_wells(M)), M >= 6),
    after(hole_depth(K)), K >= 3.
value(251, true, -0.0816) :- after(row_transitions(N)), N >= 22.
value(252, true, -0.0042) :- after(capped_wells(N)), N >= 3.
value(253, (column(C), direction(D)), -0.0067) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    after(lesser_rise(C, K)), K >= 1,
    after(tilt(C, D, L)), L >= 0,
    after(rise(C, D, J)), J >= 2,
    neighbour(C, D, X), after(wall_distance(X, N1)), N1 >= 3.
value(254, (column(C), direction(D)), -0.0888) :-
    after(headroom(C, N)), N >= 2,
    after(lesser_rise(C, M)), M >= 3,
    \+ (after(landing_row_holes(C, K)), K >= 1),
    neighbour(C, D, X), after(hole_rows_over_top(X, L)), L >= 1.
value(255, (column(C), direction(D)), -0.0190) :-
    after(headroom(C, N)), N >= 2,
    neighbour(C, D, X), after(greater_rise(X, M)), M >= 1,
    after(height_canyon(C, K)), K >= 1,
    after(greater_rise(C, L)), L >= 4.
value(256, (column(C), direction(D)),  0.0118) :-
    after(headroom(C, N)), N >= 2,
    neighbour(C, D, X), after(greater_rise(X, M)), M >= 1,
    neighbour(C, D, Y), after(lesser_rise(Y, K)), K >= -1,
    after(lesser_rise(C, L)), L >= 0.
value(257, (column(C), direction(D)), -0.0885) :-
    \+ (after(lesser_rise(C, N)), N >= 7),
    \+ (neighbour(C, D, X), after(landing_row_holes(X, M)), M >= 1),
    \+ (neighbour(C, D, Y), after(height_canyon(Y, K)), K >= 2),
    after(hole_rows_over_top(C, L)), L >= 2.
value(258, (column(C), direction(D)),  0.1060) :-
    after(headroom(C, N)), N >= 2,
    \+ (neighbour(C, D, X), after(landing_row_holes(X, M)), M >= 1),
    \+ (neighbour(C, D, Y), after(lesser_rise(Y, K)), K >= 2),
    after(hole_rows_over_top(C, L)), L >= 2.
value(259, after(row(R)), -0.0700) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5),
    \+ (after(row_above(R, Y)), after(row_cover(Y, M)), M >= 2),
    \+ (after(row_above(R, Z)), after(row_cells(Z, K)), K >= 6),
    \+ (after(row_below(R, W)), after(row_cover(W, L)), L >= 2),
    after(row_holes(R, J)), J >= 1,
    after(row_below(R, U)), after(row_holes(U, N1)), N1 >= 1.
value(260, after(row(R)), -0.0700) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5),
    \+ (after(row_above(R, Y)), after(row_cover(Y, M)), M >= 2),
    \+ (after(row_above(R, Z)), after(row_cells(Z, K)), K >= 6),
    \+ (after(row_below(R, W)), after(row_cover(W, L)), L >= 2),
    after(row_cover(R, J)), J >= 1,
    after(row_below(R, U)), after(row_holes(U, N1)), N1 >= 1.
value(261, (column(C), direction(D)),  0.0319) :-
    after(headroom(C, N)), N >= 2,
    \+ (neighbour(C, D, X), after(greater_rise(X, M)), M >= 1),
    \+ (after(lesser_rise(C, K)), K >= 2),
    after(landing_row_cells(C, L)), L >= 9.
value(262, (column(C), direction(D)),  0.2165) :-
    after(headroom(C, N)), N >= 2,
    after(lesser_rise(C, M)), M >= 3,
    \+ (after(hole_rows_over_hole(C, K)), K >= 2),
    neighbour(C, D, X), after(headroom(X, L)), L >= 5,
    neighbour(C, D, Y), after(landing_row_cells(Y, J)), J >= 8.
value(263, (column(C), direction(D)),  0.0047) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 3,
    after(headroom(C, M)), M >= 5,
    \+ (after(wid_canyon(C, K)), K >= 1),
    neighbour(C, D, Y), after(cover(Y, L)), L >= 2.
value(264, after(row(R)), -0.0193) :-
    \+ (after(row_above(R, X)), after(row_holes(X, N)), N >= 1),
    after(row_below(R, Y)), after(row_cover(Y, M)), M >= 3.
value(265, true,  0.1321) :-
    \+ (after(mean_headroom(N)), N >= 1.9),
    after(roofed_rows(M)), M >= 6.
value(266, (column(C), direction(D)),  0.0845) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    after(lesser_rise(C, K)), K >= 1,
    \+ (after(tilt(C, D, L)), L >= 0),
    after(hole_rows_over_top(C, J)), J >= 2.
value(267, (column(C), direction(D)),  0.0104) :-
    after(headroom(C, N)), N >= 2,
    neighbour(C, D, X), after(greater_rise(X, M)), M >= 1,
    \+ (neighbour(C, D, Y), after(lesser_rise(Y, K)), K >= 0),
    neighbour(C, D, Z), after(lesser_rise(Z, L)), L >= -1,
    neighbour(C, D, W), after(landing_row_cells(W, J)), J >= 6.
value(268, true, -0.0601) :-
    after(mean_headroom(N)), N >= 1.9,
    after(unit_steps(M)), M >= 7.
value(269, (column(C), direction(D)), -0.0872) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    after(lesser_rise(C, K)), K >= 1,
    \+ (after(tilt(C, D, L)), L >= 0),
    \+ (neighbour(C, D, X), after(landing_row_cells(X, J)), J >= 8),
    after(rise(C, D, N1)), N1 >= 2.
value(270, (column(C), direction(D)),  0.0076) :-
    after(headroom(C, N)), N >= 2,
    \+ (neighbour(C, D, X), after(greater_rise(X, M)), M >= 1),
    after(landing_row_cells(C, K)), K >= 8,
    \+ (after(lesser_rise(C, L)), L >= 2),
    neighbour(C, D, Y), after(lesser_rise(Y, J)), J >= -1.
value(271, (column(C), direction(D)), -0.0184) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    after(lesser_rise(C, K)), K >= 1,
    after(tilt(C, D, L)), L >= 0,
    after(hole_rows_over_hole(C, J)), J >= 0.
value(272, after(row(R)), -0.0101) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5),
    \+ (after(row_above(R, Y)), after(row_cover(Y, M)), M >= 2),
    after(row_above(R, Z)), after(row_hole_rows_above(Z, K)), K >= 1,
    \+ (after(row_below(R, W)), after(row_holes(W, L)), L >= 1),
    after(row_cells(R, J)), J >= 9.
value(273, (column(C), direction(D)),  0.0213) :-
    after(headroom(C, N)), N >= 2,
    \+ (neighbour(C, D, X), after(greater_rise(X, M)), M >= 1),
    \+ (after(rise_behind(C, D, K)), K >= 0),
    after(rise_behind(C, D, L)), L >= -2.
value(274, (column(C), direction(D)), -0.0230) :-
    after(headroom(C, N)), N >= 2,
    \+ (neighbour(C, D, X), after(greater_rise(X, M)), M >= 1),
    after(tilt(C, D, K)), K >= -1,
    after(landing_row_cells(C, L)), L >= 9.
value(275, after(row(R)), -0.0676) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5),
    \+ (after(row_above(R, Y)), after(row_cover(Y, M)), M >= 2),
    \+ (after(row_above(R, Z)), after(row_cells(Z, K)), K >= 6),
    after(row_below(R, W)), after(row_cover(W, L)), L >= 2,
    after(row_below(R, U)), after(row_cells(U, J)), J >= 7,
    after(row_below(R, X1)), after(row_headroom(X1, N1)), N1 >= 4.
value(276, (column(C), direction(D)), -0.0075) :-
    after(headroom(C, N)), N >= 2,
    neighbour(C, D, X), after(greater_rise(X, M)), M >= 1,
    \+ (neighbour(C, D, Y), after(lesser_rise(Y, K)), K >= 0),
    after(lesser_rise(C, L)), L >= 2.
value(277, after(row(R)),  0.0673) :-
    \+ (after(row_above(R, X)), after(row_cells(X, N)), N >= 8),
    after(row_deepest_cover(R, M)), M >= 2.
value(278, after(row(R)), -0.0388) :-
    after(row_above(R, X)), after(row_holes(X, N)), N >= 1,
    \+ (after(row_below(R, Y)), after(row_deepest_cover(Y, M)), M >= 5),
    \+ (after(row_above(R, Z)), after(row_hole_rows_above(Z, K)), K >= 2),
    after(row_above_lowest(R, L)), L >= 2.
value(279, (column(C), direction(D)), -0.0445) :-
    after(headroom(C, N)), N >= 2,
    neighbour(C, D, X), after(greater_rise(X, M)), M >= 1,
    neighbour(C, D, Y), after(lesser_rise(Y, K)), K >= 0,
    neighbour(C, D, Z), after(landing_row_cells(Z, L)), L >= 5,
    neighbour(C, D, W), after(height_canyon(W, J)), J >= 4.
value(280, (column(C), direction(D)), -0.0150) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    \+ (neighbour(C, D, X), after(hole_rows_over_hole(X, K)), K >= 3),
    \+ (after(headroom(C, L)), L >= 9),
    after(landing_row_cells(C, J)), J >= 9.
value(281, true, -0.0575) :-
    after(mean_headroom(N)), N >= 1.6,
    \+ (after(capped_wells(M)), M >= 17),
    \+ (after(row_transitions(K)), K >= 32),
    after(jl_places(L)), L >= 2,
    after(roofed_rows(J)), J >= 3.
value(282, true,  0.0313) :-
    \+ (after(sz_places(N)), N >= 1),
    after(capped_wells(M)), M >= 7.
value(283, (column(C), direction(D)), -0.0128) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    \+ (neighbour(C, D, X), after(hole_rows_over_hole(X, K)), K >= 3),
    \+ (after(headroom(C, L)), L >= 9),
    after(landing_row_cells(C, J)), J >= 6,
    after(tilt(C, D, N1)), N1 >= 4.
value(284, true,  0.0260) :-
    \+ (after(unit_steps(N)), N >= 4),
    after(second_well(M)), M >= 1.
value(285, true, -0.0943) :-
    \+ (after(sz_places(N)), N >= 1),
    after(second_well(M)), M >= 1.
value(286, (column(C), direction(D)), -0.1085) :-
    after(headroom(C, N)), N >= 2,
    after(lesser_rise(C, M)), M >= 3,
    \+ (after(hole_rows_over_top(C, K)), K >= 2),
    after(rise_behind(C, D, L)), L >= 4.
value(287, (column(C), direction(D)), -0.0150) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    \+ (neighbour(C, D, X), after(hole_rows_over_hole(X, K)), K >= 3),
    \+ (after(headroom(C, L)), L >= 9),
    neighbour(C, D, Y), after(open_hole(Y)).
value(288, (column(C), direction(D)),  0.0022) :-
    \+ (after(landing_row_cells(C, N)), N >= 3),
    neighbour(C, D, X), after(wall_distance(X, M)), M >= 2.
value(289, after(row(R)), -0.0165) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5),
    \+ (after(row_above(R, Y)), after(row_cells(Y, M)), M >= 8),
    after(row_below(R, Z)), after(row_holes(Z, K)), K >= 2.
value(290, after(row(R)), -0.0201) :-
    \+ (after(row_above(R, X)), after(row_cells(X, N)), N >= 8),
    after(row_below(R, Y)), after(row_holes(Y, M)), M >= 2.
value(291, (column(C), direction(D)),  0.0130) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    after(lesser_rise(C, K)), K >= 1,
    \+ (after(tilt(C, D, L)), L >= 0),
    neighbour(C, D, X), after(rise(X, D, J)), J >= 0.
value(292, true,  0.1781) :- after(roofed_rows(N)), N >= 8.
value(293, (column(C), direction(D)), -0.0148) :-
    after(above_lowest(C, N)), N >= 1,
    neighbour(C, D, X), after(above_lowest(X, M)), M >= 10.
value(294, (column(C), direction(D)),  0.0171) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    after(lesser_rise(C, K)), K >= 1,
    \+ (after(tilt(C, D, L)), L >= 0),
    \+ (after(hole_rows_over_top(C, J)), J >= 1),
    neighbour(C, D, X), after(landing_row_cells(X, N1)), N1 >= 8.
value(295, (column(C), direction(D)),  0.0230) :-
    after(headroom(C, N)), N >= 2,
    neighbour(C, D, X), after(greater_rise(X, M)), M >= 1,
    neighbour(C, D, Y), after(lesser_rise(Y, K)), K >= 0,
    after(height_canyon(C, L)), L >= 3.
value(296, (column(C), direction(_)), -0.0231) :-
    \+ (after(above_lowest(C, N)), N >= 1),
    \+ (after(lesser_rise(C, M)), M >= 5),
    after(hole_rows_over_top(C, K)), K >= 1.
value(297, (column(C), direction(D)),  0.0046) :-
    neighbour(C, D, X), after(greater_rise(X, N)), N >= 1,
    neighbour(C, D, Y), after(lesser_rise(Y, M)), M >= 0,
    neighbour(C, D, Z), after(landing_row_cells(Z, K)), K >= 5,
    after(headroom(C, L)), L >= 7.
value(298, true, -0.0107) :-
    \+ (after(capped_wells(N)), N >= 8),
    after(least_headroom(M)), M >= 2,
    after(num_holes(K)), K >= 1,
    after(second_well(L)), L >= 1.
value(299, after(row(R)),  0.0504) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5),
    after(row_above(R, Y)), after(row_cells(Y, M)), M >= 8,
    \+ (after(row_cells(R, K)), K >= 9),
    after(row_below(R, Z)), after(row_above_lowest(Z, L)), L >= 0,
    after(row_below(R, W)), after(row_below_highest(W, J)), J >= 7.
value(300, true, -0.1762) :-
    after(mean_headroom(N)), N >= 1.9,
    after(most_headroom(M)), M >= 8,
    after(capped_wells(K)), K >= 18.
value(301, (column(C), direction(D)),  0.0133) :-
    after(headroom(C, N)), N >= 2,
    \+ (neighbour(C, D, X), after(greater_rise(X, M)), M >= 1),
    \+ (after(rise_behind(C, D, K)), K >= 0),
    after(lesser_rise(C, L)), L >= -1.
value(302, (column(C), direction(D)), -0.0569) :-
    after(headroom(C, N)), N >= 2,
    neighbour(C, D, X), after(greater_rise(X, M)), M >= 1,
    neighbour(C, D, Y), after(lesser_rise(Y, K)), K >= -1,
    \+ (after(lesser_rise(C, L)), L >= 0),
    after(holes(C, J)), J >= 1.
value(303, (column(C), direction(D)), -0.0178) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    after(lesser_rise(C, K)), K >= 1,
    \+ (after(tilt(C, D, L)), L >= 0),
    \+ (neighbour(C, D, X), after(landing_row_cells(X, J)), J >= 8),
    neighbour(C, D, Y), after(below_highest(Y, N1)), N1 >= 4.
value(304, (column(C), direction(D)), -0.0051) :-
    neighbour(C, D, X), after(landing_row_holes(X, N)), N >= 1,
    after(lesser_rise(C, M)), M >= -1,
    after(above_mean(C, K)), K >= 0.
value(305, true, -0.0131) :-
    \+ (after(capped_wells(N)), N >= 11),
    after(unit_steps(M)), M >= 2,
    after(row_transitions(K)), K >= 28.
value(306, true, -0.0522) :- after(row_transitions(N)), N >= 34.
value(307, (column(C), direction(D)), -0.0187) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    \+ (neighbour(C, D, X), after(hole_rows_over_hole(X, K)), K >= 3),
    \+ (after(headroom(C, L)), L >= 9),
    after(landing_row_cells(C, J)), J >= 6,
    after(wid_canyon(C, N1)), N1 >= 1.
value(308, (column(C), direction(D)),  0.0095) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    after(lesser_rise(C, K)), K >= 1,
    \+ (after(tilt(C, D, L)), L >= 0),
    neighbour(C, D, X), after(rise(X, D, J)), J >= 0,
    after(landing_row_cells(C, N1)), N1 >= 9.
value(309, (column(C), direction(D)),  0.0047) :-
    after(headroom(C, N)), N >= 2,
    \+ (neighbour(C, D, X), after(greater_rise(X, M)), M >= 1),
    \+ (after(rise_behind(C, D, K)), K >= 0),
    neighbour(C, D, Y), after(headroom(Y, L)), L >= 5.
value(310, (column(C), direction(D)),  0.0092) :-
    after(headroom(C, N)), N >= 2,
    \+ (neighbour(C, D, X), after(greater_rise(X, M)), M >= 1),
    \+ (after(rise_behind(C, D, K)), K >= 0),
    after(rise_behind(C, D, L)), L >= -2,
    after(landing_row_cells(C, J)), J >= 3.
value(311, true, -0.0080) :-
    after(mean_headroom(N)), N >= 1.9,
    after(capped_wells(M)), M >= 2,
    \+ (after(capped_wells(K)), K >= 5),
    after(column_transitions(L)), L >= 18.
value(312, (column(C), direction(D)),  0.0262) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    neighbour(C, D, X), after(landing_row_holes(X, K)), K >= 1,
    \+ (neighbour(C, D, Y), after(landing_row_cells(Y, L)), L >= 8),
    neighbour(C, D, Z), after(greater_rise(Z, J)), J >= 2.
value(313, after(row(R)), -0.0322) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5),
    after(row_below(R, Y)), after(row_hole_rows_above(Y, M)), M >= 2,
    \+ (after(row_below(R, Z)), after(row_below_highest(Z, K)), K >= 7),
    after(row_above_lowest(R, L)), L >= 2,
    after(row_above(R, W)), after(row_headroom(W, J)), J >= 4.
value(314, after(row(R)), -0.0322) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5),
    after(row_below(R, Y)), after(row_hole_rows_above(Y, M)), M >= 2,
    \+ (after(row_below(R, Z)), after(row_below_highest(Z, K)), K >= 7),
    after(row_above_lowest(R, L)), L >= 2,
    after(row_headroom(R, J)), J >= 5.
value(315, (column(C), direction(D)),  0.0723) :-
    \+ (after(lesser_rise(C, N)), N >= 7),
    \+ (neighbour(C, D, X), after(landing_row_holes(X, M)), M >= 1),
    neighbour(C, D, Y), after(height_canyon(Y, K)), K >= 2,
    \+ (neighbour(C, D, Z), after(above_mean(Z, L)), L >= -1),
    after(second_rise(C, D, J)), J >= 3,
    after(rise_behind(C, D, N1)), N1 >= 2.
value(316, after(row(R)), -0.0955) :-
    after(row_above(R, X)), after(row_holes(X, N)), N >= 1,
    \+ (after(row_below(R, Y)), after(row_deepest_cover(Y, M)), M >= 5),
    \+ (after(row_above(R, Z)), after(row_hole_rows_above(Z, K)), K >= 2),
    after(row_above_lowest(R, L)), L >= 2,
    after(row_cells(R, J)), J >= 9.
value(317, after(row(R)),  0.0969) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5),
    \+ (after(row_cells(R, M)), M >= 9),
    after(row_below(R, Y)), after(row_above_lowest(Y, K)), K >= 0,
    \+ (after(row_below(R, Z)), after(row_below_highest(Z, L)), L >= 7),
    after(row_above(R, W)), after(row_cells(W, J)), J >= 9.
value(318, (column(C), direction(D)),  0.0103) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    after(lesser_rise(C, K)), K >= 1,
    \+ (after(hole_rows_over_hole(C, L)), L >= 0),
    after(tilt(C, D, J)), J >= 3.
value(319, (column(C), direction(D)),  0.0262) :-
    \+ (after(lesser_rise(C, N)), N >= 7),
    \+ (neighbour(C, D, X), after(landing_row_holes(X, M)), M >= 1),
    neighbour(C, D, Y), after(height_canyon(Y, K)), K >= 2,
    neighbour(C, D, Z), after(above_mean(Z, L)), L >= -1,
    after(rise_behind(C, D, J)), J >= 2.
value(320, true,  0.0085) :-
    after(mean_headroom(N)), N >= 1.9,
    after(capped_wells(M)), M >= 5,
    \+ (after(rows_with_holes(K)), K >= 7),
    after(deep_wells(L)), L >= 1,
    after(roofed_rows(J)), J >= 4.
value(321, (column(C), direction(D)), -0.0121) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    \+ (neighbour(C, D, X), after(hole_rows_over_hole(X, K)), K >= 3),
    \+ (after(headroom(C, L)), L >= 9),
    after(wid_canyon(C, J)), J >= 3.
value(322, true,  0.0258) :-
    after(mean_headroom(N)), N >= 1.6,
    \+ (after(capped_wells(M)), M >= 17),
    \+ (after(row_transitions(K)), K >= 32),
    after(flat_pairs(L)), L >= 2,
    after(unit_steps(J)), J >= 3.
value(323, (column(C), direction(D)), -0.0236) :-
    \+ (after(lesser_rise(C, N)), N >= 7),
    neighbour(C, D, X), after(landing_row_holes(X, M)), M >= 1,
    after(height_canyon(C, K)), K >= 1,
    after(above_mean(C, L)), L >= -2.
value(324, (column(C), direction(D)), -0.0107) :-
    after(headroom(C, N)), N >= 2,
    neighbour(C, D, X), after(greater_rise(X, M)), M >= 1,
    \+ (neighbour(C, D, Y), after(lesser_rise(Y, K)), K >= 0),
    neighbour(C, D, Z), after(landing_row_holes(Z, L)), L >= 1.
value(325, (column(C), direction(D)), -0.0257) :-
    \+ (after(above_lowest(C, N)), N >= 1),
    \+ (after(lesser_rise(C, M)), M >= 5),
    after(hole_rows_over_hole(C, K)), K >= 0,
    \+ (neighbour(C, D, X), after(landing_row_cells(X, L)), L >= 8),
    neighbour(C, D, Y), after(headroom(Y, J)), J >= 3.
value(326, (column(C), direction(D)), -0.0009) :-
    neighbour(C, D, X), after(greater_rise(X, N)), N >= 1,
    after(headroom(C, M)), M >= 8.
value(327, (column(C), direction(_)),  0.0727) :-
    after(headroom(C, N)), N >= 2,
    after(lesser_rise(C, M)), M >= 3,
    after(landing_row_holes(C, K)), K >= 1,
    after(hole_rows_over_top(C, L)), L >= 4.
value(328, true, -0.0871) :-
    after(mean_headroom(N)), N >= 1.6,
    \+ (after(capped_wells(M)), M >= 14),
    after(roofed_rows(K)), K >= 4.
value(329, (column(C), direction(D)), -0.0079) :-
    after(headroom(C, N)), N >= 2,
    \+ (neighbour(C, D, X), after(greater_rise(X, M)), M >= 1),
    \+ (after(landing_row_cells(C, K)), K >= 8),
    \+ (after(wall_distance(C, L)), L >= 2),
    after(landing_row_cells(C, J)), J >= 4.
value(330, (column(C), direction(D)), -0.0325) :-
    \+ (after(lesser_rise(C, N)), N >= 7),
    \+ (neighbour(C, D, X), after(landing_row_holes(X, M)), M >= 1),
    neighbour(C, D, Y), after(height_canyon(Y, K)), K >= 2,
    \+ (neighbour(C, D, Z), after(above_mean(Z, L)), L >= -1),
    after(headroom(C, J)), J >= 4.
value(331, (column(C), direction(_)),  0.0034) :-
    \+ (after(above_lowest(C, N)), N >= 1),
    after(landing_row_cells(C, M)), M >= 5.
value(332, (column(C), direction(D)),  0.0371) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    after(lesser_rise(C, K)), K >= 1,
    after(tilt(C, D, L)), L >= 0,
    \+ (after(rise(C, D, J)), J >= 2),
    after(landing_row_holes(C, N1)), N1 >= 1.
value(333, (column(C), direction(D)),  0.0613) :-
    after(headroom(C, N)), N >= 2,
    \+ (neighbour(C, D, X), after(greater_rise(X, M)), M >= 1),
    \+ (after(rise_behind(C, D, K)), K >= 0),
    after(rise_behind(C, D, L)), L >= -2,
    neighbour(C, D, Y), after(landing_row_cells(Y, J)), J >= 6.
value(334, (column(C), direction(D)), -0.0934) :-
    after(headroom(C, N)), N >= 2,
    after(lesser_rise(C, M)), M >= 3,
    neighbour(C, D, X), after(lesser_rise(X, K)), K >= -3,
    after(tilt(C, D, L)), L >= 0.
value(335, true, -0.0330) :-
    after(mean_headroom(N)), N >= 1.9,
    after(capped_wells(M)), M >= 2,
    \+ (after(capped_wells(K)), K >= 5),
    after(hole_depth(L)), L >= 4.
value(336, (column(C), direction(D)),  0.0183) :-
    after(headroom(C, N)), N >= 2,
    neighbour(C, D, X), after(greater_rise(X, M)), M >= 1,
    \+ (neighbour(C, D, Y), after(lesser_rise(Y, K)), K >= 0),
    neighbour(C, D, Z), after(landing_row_cells(Z, L)), L >= 7.
value(337, after(row(R)),  0.0486) :-
    \+ (after(row_above(R, X)), after(row_holes(X, N)), N >= 1),
    \+ (after(row_deepest_cover(R, M)), M >= 3),
    after(row_deepest_cover(R, K)), K >= 2.
value(338, after(row(R)),  0.1023) :-
    \+ (after(row_above(R, X)), after(row_cells(X, N)), N >= 8),
    \+ (after(row_deepest_cover(R, M)), M >= 2),
    after(row_above(R, Y)), after(row_deepest_cover(Y, K)), K >= 1.
value(339, (column(C), direction(D)),  0.0410) :-
    after(headroom(C, N)), N >= 2,
    neighbour(C, D, X), after(greater_rise(X, M)), M >= 1,
    neighbour(C, D, Y), after(lesser_rise(Y, K)), K >= -1,
    \+ (after(lesser_rise(C, L)), L >= 0),
    after(hole_rows_over_hole(C, J)), J >= 1.
value(340, (column(C), direction(D)),  0.0435) :-
    after(headroom(C, N)), N >= 2,
    neighbour(C, D, X), after(greater_rise(X, M)), M >= 1,
    after(height_canyon(C, K)), K >= 1,
    after(greater_rise(C, L)), L >= 4,
    after(second_rise(C, D, J)), J >= 3.
value(341, (column(C), direction(D)), -0.0528) :-
    after(headroom(C, N)), N >= 2,
    neighbour(C, D, X), after(greater_rise(X, M)), M >= 1,
    after(height_canyon(C, K)), K >= 1,
    after(tilt(C, D, L)), L >= 1.
value(342, after(row(R)),  0.0547) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5),
    after(row_above(R, Y)), after(row_cells(Y, M)), M >= 8,
    after(row_cells(R, K)), K >= 9,
    after(row_above(R, Z)), after(row_above_lowest(Z, L)), L >= 2,
    after(row_above(R, W)), after(row_cover(W, J)), J >= 1.
value(343, (column(C), direction(D)),  0.1276) :-
    neighbour(C, D, X), after(landing_row_cells(X, N)), N >= 6,
    \+ (after(headroom(C, M)), M >= 1),
    after(second_rise(C, D, K)), K >= 3.
value(344, (column(C), direction(D)),  0.0144) :-
    \+ (after(landing_row_cells(C, N)), N >= 3),
    after(rise_behind(C, D, M)), M >= 2.
value(345, (column(C), direction(D)), -0.0076) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    after(lesser_rise(C, K)), K >= 1,
    after(tilt(C, D, L)), L >= 0,
    after(rise(C, D, J)), J >= 2,
    neighbour(C, D, X), after(wall_distance(X, N1)), N1 >= 2.
value(346, after(row(R)),  0.0424) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5),
    \+ (after(row_above(R, Y)), after(row_cover(Y, M)), M >= 2),
    \+ (after(row_above(R, Z)), after(row_cells(Z, K)), K >= 6),
    after(row_below(R, W)), after(row_cover(W, L)), L >= 2,
    after(row_above(R, U)), after(row_cells(U, J)), J >= 5.
value(347, (column(C), direction(D)),  0.0296) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    after(lesser_rise(C, K)), K >= 1,
    \+ (after(tilt(C, D, L)), L >= 0),
    neighbour(C, D, X), after(rise(X, D, J)), J >= 0,
    after(greater_rise(C, N1)), N1 >= 3.
value(348, after(row(R)), -0.0046) :-
    \+ (after(row_above(R, X)), after(row_cells(X, N)), N >= 8),
    \+ (after(row_deepest_cover(R, M)), M >= 2),
    \+ (after(row_above(R, Y)), after(row_deepest_cover(Y, K)), K >= 1),
    after(row_below(R, Z)), after(row_cells(Z, L)), L >= 9.
value(349, (column(C), direction(D)), -0.0173) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    after(lesser_rise(C, K)), K >= 1,
    neighbour(C, D, X), after(landing_row_cells(X, L)), L >= 7.
value(350, (column(C), direction(D)),  0.0218) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    neighbour(C, D, X), after(landing_row_holes(X, K)), K >= 1,
    \+ (after(hole_rows_over_top(C, L)), L >= 1),
    after(landing_row_cells(C, J)), J >= 4.
value(351, true,  0.0776) :-
    \+ (after(capped_wells(N)), N >= 8),
    after(least_headroom(M)), M >= 2,
    \+ (after(num_holes(K)), K >= 1),
    after(capped_wells(L)), L >= 1.
value(352, (column(C), direction(D)), -0.0379) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 3,
    after(headroom(C, M)), M >= 5,
    after(wid_canyon(C, K)), K >= 1,
    \+ (neighbour(C, D, Y), after(hole_rows_over_hole(Y, L)), L >= 0),
    after(holes(C, J)), J >= 1.
value(353, (column(C), direction(D)), -0.0409) :-
    \+ (after(lesser_rise(C, N)), N >= 7),
    \+ (neighbour(C, D, X), after(landing_row_holes(X, M)), M >= 1),
    neighbour(C, D, Y), after(height_canyon(Y, K)), K >= 2,
    \+ (neighbour(C, D, Z), after(above_mean(Z, L)), L >= -1),
    after(above_lowest(C, J)), J >= 6.
value(354, (column(C), direction(D)),  0.0575) :-
    after(headroom(C, N)), N >= 2,
    \+ (neighbour(C, D, X), after(landing_row_holes(X, M)), M >= 1),
    neighbour(C, D, Y), after(lesser_rise(Y, K)), K >= 2,
    after(tilt(C, D, L)), L >= 0.
value(355, (column(C), direction(D)), -0.0281) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 3,
    after(headroom(C, M)), M >= 5,
    after(wid_canyon(C, K)), K >= 1,
    neighbour(C, D, Y), after(hole_rows_over_hole(Y, L)), L >= 0,
    neighbour(C, D, Z), after(lesser_rise(Z, J)), J >= -1.
value(356, true, -0.0465) :-
    \+ (after(capped_wells(N)), N >= 8),
    after(hole_depth(M)), M >= 6.
value(357, (column(C), direction(D)),  0.0045) :-
    after(headroom(C, N)), N >= 2,
    neighbour(C, D, X), after(greater_rise(X, M)), M >= 1,
    neighbour(C, D, Y), after(lesser_rise(Y, K)), K >= -1,
    after(above_lowest(C, L)), L >= 5.
value(358, true, -0.0434) :-
    \+ (after(capped_wells(N)), N >= 11),
    after(unit_steps(M)), M >= 2,
    after(second_well(K)), K >= 2.
value(359, (column(C), direction(D)), -0.0075) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 3,
    after(wid_canyon(C, M)), M >= 1,
    neighbour(C, D, Y), after(hole_rows_over_hole(Y, K)), K >= 0,
    after(headroom(C, L)), L >= 9.
value(360, (column(C), direction(D)), -0.0033) :-
    after(headroom(C, N)), N >= 2,
    neighbour(C, D, X), after(greater_rise(X, M)), M >= 1,
    neighbour(C, D, Y), after(lesser_rise(Y, K)), K >= 0,
    \+ (neighbour(C, D, Z), after(landing_row_cells(Z, L)), L >= 5),
    after(hole_rows_over_hole(C, J)), J >= 1.
value(361, (column(C), direction(D)), -0.1015) :-
    after(lesser_rise(C, N)), N >= 3,
    \+ (neighbour(C, D, X), after(lesser_rise(X, M)), M >= -3),
    \+ (after(headroom(C, K)), K >= 9),
    after(headroom(C, L)), L >= 6.
value(362, true,  0.0345) :-
    \+ (after(sz_places(N)), N >= 1),
    after(second_well(M)), M >= 1,
    after(diversity(K)), K >= 4.
value(363, (column(C), direction(D)),  0.0257) :-
    after(headroom(C, N)), N >= 2,
    after(landing_row_holes(C, M)), M >= 1,
    \+ (neighbour(C, D, X), after(lesser_rise(X, K)), K >= 2),
    after(height_canyon(C, L)), L >= 2.
value(364, after(row(R)), -0.0035) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5),
    \+ (after(row_above(R, Y)), after(row_cover(Y, M)), M >= 2),
    after(row_above(R, Z)), after(row_cells(Z, K)), K >= 6,
    after(row_above(R, W)), after(row_above_lowest(W, L)), L >= 4.
value(365, true, -0.0572) :-
    after(mean_headroom(N)), N >= 1.9,
    after(capped_wells(M)), M >= 9,
    \+ (after(row_transitions(K)), K >= 30),
    after(second_well(L)), L >= 2.
value(366, (column(C), direction(D)),  0.0209) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 3,
    after(headroom(C, M)), M >= 5,
    after(wid_canyon(C, K)), K >= 1,
    after(landing_row_cells(C, L)), L >= 4,
    neighbour(C, D, Y), after(greater_rise(Y, J)), J >= 0.
value(367, (column(C), direction(D)),  0.0305) :-
    after(headroom(C, N)), N >= 2,
    \+ (neighbour(C, D, X), after(greater_rise(X, M)), M >= 1),
    after(landing_row_cells(C, K)), K >= 8,
    \+ (after(lesser_rise(C, L)), L >= 2),
    neighbour(C, D, Y), after(lesser_rise(Y, J)), J >= -1,
    after(tilt(C, D, N1)), N1 >= 1.
value(368, (column(C), direction(D)),  0.0135) :-
    neighbour(C, D, X), after(landing_row_holes(X, N)), N >= 1,
    \+ (after(wid_canyon(C, M)), M >= 1),
    after(headroom(C, K)), K >= 5.
value(369, (column(C), direction(D)), -0.0216) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    \+ (neighbour(C, D, X), after(hole_rows_over_hole(X, K)), K >= 3),
    \+ (after(headroom(C, L)), L >= 9),
    neighbour(C, D, Y), after(open_hole(Y)),
    neighbour(C, D, Z), after(above_lowest(Z, J)), J >= 4.
value(370, (column(C), direction(D)), -0.0496) :-
    \+ (after(headroom(C, N)), N >= 2),
    after(above_mean(C, M)), M >= 2,
    neighbour(C, D, X), after(above_lowest(X, K)), K >= 8,
    neighbour(C, D, Y), after(lesser_rise(Y, L)), L >= 1.
value(371, (column(C), direction(D)),  0.0085) :-
    after(headroom(C, N)), N >= 2,
    neighbour(C, D, X), after(lesser_rise(X, M)), M >= 0,
    \+ (neighbour(C, D, Y), after(landing_row_cells(Y, K)), K >= 5),
    neighbour(C, D, Z), after(greater_rise(Z, L)), L >= 3.
value(372, (column(C), direction(D)),  0.0114) :-
    \+ (neighbour(C, D, X), after(greater_rise(X, N)), N >= 1),
    after(headroom(C, M)), M >= 6.
value(373, (column(C), direction(D)), -0.0226) :-
    \+ (after(headroom(C, N)), N >= 2),
    after(above_mean(C, M)), M >= 2,
    after(second_rise(C, D, K)), K >= 1.
value(374, (column(C), direction(_)),  0.0119) :-
    \+ (after(above_lowest(C, N)), N >= 1),
    \+ (after(lesser_rise(C, M)), M >= 5),
    after(hole_rows_over_hole(C, K)), K >= 2.
value(375, true,  0.0585) :-
    after(mean_headroom(N)), N >= 1.9,
    after(capped_wells(M)), M >= 5,
    \+ (after(rows_with_holes(K)), K >= 7),
    after(deep_wells(L)), L >= 1,
    after(second_well(J)), J >= 1.
value(376, (column(C), direction(D)), -0.0223) :-
    after(headroom(C, N)), N >= 2,
    neighbour(C, D, X), after(lesser_rise(X, M)), M >= 0,
    neighbour(C, D, Y), after(landing_row_cells(Y, K)), K >= 5,
    \+ (after(headroom(C, L)), L >= 7),
    neighbour(C, D, Z), after(greater_rise(Z, J)), J >= 2.
value(377, (column(C), direction(D)),  0.0050) :-
    after(headroom(C, N)), N >= 2,
    \+ (neighbour(C, D, X), after(greater_rise(X, M)), M >= 1),
    after(landing_row_cells(C, K)), K >= 8,
    after(lesser_rise(C, L)), L >= 2,
    neighbour(C, D, Y), after(greater_rise(Y, J)), J >= 0.
value(378, (column(C), direction(D)),  0.0332) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 3),
    after(headroom(C, M)), M >= 7,
    neighbour(C, D, Y), after(lesser_rise(Y, K)), K >= -7.
value(379, (column(C), direction(D)),  0.0143) :-
    after(headroom(C, N)), N >= 2,
    \+ (neighbour(C, D, X), after(landing_row_holes(X, M)), M >= 1),
    after(landing_row_cells(C, K)), K >= 2,
    neighbour(C, D, Y), after(height_canyon(Y, L)), L >= 1,
    neighbour(C, D, Z), after(above_mean(Z, J)), J >= 1.
value(380, after(row(R)), -0.1962) :-
    \+ (after(row_above(R, X)), after(row_holes(X, N)), N >= 1),
    \+ (after(row_deepest_cover(R, M)), M >= 3),
    after(row_deepest_cover(R, K)), K >= 2,
    after(row_headroom(R, L)), L >= 3.
value(381, true,  0.0660) :-
    after(capped_wells(N)), N >= 5,
    after(mean_headroom(M)), M >= 6.3,
    after(deep_wells(K)), K >= 1.
value(382, (column(C), direction(D)), -0.0214) :-
    after(headroom(C, N)), N >= 2,
    neighbour(C, D, X), after(greater_rise(X, M)), M >= 1,
    neighbour(C, D, Y), after(lesser_rise(Y, K)), K >= -1,
    \+ (after(lesser_rise(C, L)), L >= 0),
    \+ (after(holes(C, J)), J >= 1),
    after(rise(C, D, N1)), N1 >= 0.
value(383, true,  0.0165) :-
    \+ (after(capped_wells(N)), N >= 11),
    \+ (after(rows_with_holes(M)), M >= 4),
    after(sz_places(K)), K >= 2.
value(384, after(row(R)),  0.0639) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5),
    after(row_above(R, Y)), after(row_cells(Y, M)), M >= 8,
    after(row_cells(R, K)), K >= 9,
    after(row_above(R, Z)), after(row_above_lowest(Z, L)), L >= 2,
    after(row_below(R, W)), after(row_cover(W, J)), J >= 2.
value(385, (column(C), direction(D)),  0.0106) :-
    after(headroom(C, N)), N >= 2,
    neighbour(C, D, X), after(greater_rise(X, M)), M >= 1,
    neighbour(C, D, Y), after(lesser_rise(Y, K)), K >= -1,
    \+ (after(lesser_rise(C, L)), L >= 0),
    after(wall_distance(C, J)), J >= 4.
value(386, after(row(R)),  0.0613) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5),
    \+ (after(row_above(R, Y)), after(row_cover(Y, M)), M >= 2),
    after(row_above(R, Z)), after(row_cells(Z, K)), K >= 6,
    after(row_holes(R, L)), L >= 1.
value(387, (column(C), direction(D)), -0.0007) :- after(second_rise(C, D, N)), N >= 6.
value(388, (column(C), direction(D)), -0.0099) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 3),
    after(headroom(C, M)), M >= 7,
    \+ (neighbour(C, D, Y), after(lesser_rise(Y, K)), K >= -7),
    after(height_canyon(C, L)), L >= 2.
value(389, (column(C), direction(_)),  0.0539) :-
    after(headroom(C, N)), N >= 2,
    after(lesser_rise(C, M)), M >= 3,
    after(hole_rows_over_top(C, K)), K >= 3,
    after(height_canyon(C, L)), L >= 4.
value(390, true, -0.0646) :-
    after(mean_headroom(N)), N >= 1.9,
    \+ (after(capped_wells(M)), M >= 9),
    after(capped_wells(K)), K >= 2,
    after(unit_steps(L)), L >= 3,
    after(roofed_rows(J)), J >= 5.
value(391, true, -0.0357) :-
    after(mean_headroom(N)), N >= 1.9,
    \+ (after(capped_wells(M)), M >= 2),
    after(row_transitions(K)), K >= 22,
    after(hole_depth(L)), L >= 5.
value(392, after(row(R)), -0.0513) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5),
    after(row_below(R, Y)), after(row_hole_rows_above(Y, M)), M >= 2,
    after(row_below(R, Z)), after(row_below_highest(Z, K)), K >= 7,
    after(row_above(R, W)), after(row_headroom(W, L)), L >= 7.
value(393, (column(C), direction(D)),  0.0374) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    \+ (neighbour(C, D, X), after(hole_rows_over_hole(X, K)), K >= 3),
    \+ (after(headroom(C, L)), L >= 9),
    \+ (neighbour(C, D, Y), after(open_hole(Y))),
    neighbour(C, D, Z), after(headroom(Z, J)), J >= 10.
value(394, (column(C), direction(_)),  0.0227) :-
    \+ (after(headroom(C, N)), N >= 2),
    after(above_lowest(C, M)), M >= 5,
    \+ (after(hole_rows_over_hole(C, K)), K >= 1),
    \+ (after(holes(C, L)), L >= 2),
    after(headroom(C, J)), J >= 1.
value(395, (column(C), direction(D)), -0.0345) :-
    after(lesser_rise(C, N)), N >= 3,
    \+ (neighbour(C, D, X), after(lesser_rise(X, M)), M >= -3),
    after(headroom(C, K)), K >= 9,
    neighbour(C, D, Y), after(greater_rise(Y, L)), L >= 2.
value(396, (column(C), direction(D)),  0.0242) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 3,
    after(headroom(C, M)), M >= 5,
    \+ (after(wid_canyon(C, K)), K >= 1),
    \+ (neighbour(C, D, Y), after(cover(Y, L)), L >= 2),
    neighbour(C, D, Z), after(hole_rows_over_hole(Z, J)), J >= 0.
value(397, (column(C), direction(D)), -0.0316) :-
    after(headroom(C, N)), N >= 2,
    \+ (neighbour(C, D, X), after(greater_rise(X, M)), M >= 1),
    after(landing_row_cells(C, K)), K >= 8,
    \+ (after(tilt(C, D, L)), L >= -1),
    after(below_highest(C, J)), J >= 6.
value(398, true, -0.0477) :-
    after(capped_wells(N)), N >= 11,
    after(mean_headroom(M)), M >= 2.5.
value(399, (column(C), direction(D)), -0.0142) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    \+ (neighbour(C, D, X), after(hole_rows_over_hole(X, K)), K >= 3),
    \+ (after(headroom(C, L)), L >= 9),
    after(landing_row_cells(C, J)), J >= 6,
    neighbour(C, D, Y), after(greater_rise(Y, N1)), N1 >= 3.
value(400, (column(C), direction(D)), -0.0050) :-
    after(headroom(C, N)), N >= 2,
    \+ (neighbour(C, D, X), after(hole_rows_over_hole(X, M)), M >= 3),
    \+ (after(headroom(C, K)), K >= 9),
    \+ (after(lesser_rise(C, L)), L >= -1),
    after(landing_row_cells(C, J)), J >= 7.
value(401, (column(C), direction(D)), -0.0213) :-
    \+ (after(headroom(C, N)), N >= 2),
    \+ (neighbour(C, D, X), after(landing_row_cells(X, M)), M >= 6),
    after(open_hole(C)).
value(402, (column(C), direction(_)), -0.1125) :- after(lesser_rise(C, N)), N >= 6.
value(403, (column(C), direction(D)), -0.0096) :-
    after(headroom(C, N)), N >= 2,
    \+ (neighbour(C, D, X), after(greater_rise(X, M)), M >= 1),
    \+ (after(rise_behind(C, D, K)), K >= 0),
    after(rise_behind(C, D, L)), L >= -2,
    after(wall_distance(C, J)), J >= 2.
value(404, (column(C), direction(D)),  0.0341) :-
    after(headroom(C, N)), N >= 2,
    after(lesser_rise(C, M)), M >= 3,
    neighbour(C, D, X), after(lesser_rise(X, K)), K >= -3,
    after(tilt(C, D, L)), L >= 0,
    neighbour(C, D, Y), after(below_highest(Y, J)), J >= 5.
value(405, true,  0.0149) :-
    \+ (after(sz_places(N)), N >= 1),
    \+ (after(num_holes(M)), M >= 7),
    after(capped_wells(K)), K >= 5.
value(406, (column(C), direction(D)), -0.0176) :-
    neighbour(C, D, X), after(landing_row_holes(X, N)), N >= 1,
    after(wid_canyon(C, M)), M >= 1,
    after(rise_behind(C, D, K)), K >= 5.
value(407, (column(C), direction(D)),  0.0055) :-
    \+ (after(headroom(C, N)), N >= 2),
    after(above_mean(C, M)), M >= 2,
    \+ (neighbour(C, D, X), after(cover(X, K)), K >= 1),
    \+ (neighbour(C, D, Y), after(above_mean(Y, L)), L >= -1),
    after(lesser_rise(C, J)), J >= 0.
value(408, (column(C), direction(D)), -0.0069) :-
    \+ (after(hole_rows_over_hole(C, N)), N >= 1),
    after(landing_row_holes(C, M)), M >= 1,
    after(second_rise(C, D, K)), K >= 3,
    after(wall_distance(C, L)), L >= 4.
value(409, after(row(R)), -0.0124) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5),
    \+ (after(row_hole_rows_above(R, M)), M >= 4),
    \+ (after(row_above(R, Y)), after(row_deepest_cover(Y, K)), K >= 3),
    after(row_cover(R, L)), L >= 4.
value(410, true, -0.0261) :-
    after(mean_headroom(N)), N >= 1.9,
    after(capped_wells(M)), M >= 7,
    after(most_headroom(K)), K >= 8,
    after(flat_pairs(L)), L >= 5.
value(411, (column(C), direction(D)), -0.0165) :-
    \+ (after(landing_row_cells(C, N)), N >= 3),
    \+ (neighbour(C, D, X), after(wall_distance(X, M)), M >= 2),
    neighbour(C, D, Y), after(hole_rows_over_hole(Y, K)), K >= 0.
value(412, (column(C), direction(D)),  0.0132) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 3,
    after(headroom(C, M)), M >= 5,
    after(wid_canyon(C, K)), K >= 1,
    after(cover(C, L)), L >= 2.
value(413, true,  0.0032) :-
    after(mean_headroom(N)), N >= 1.9,
    after(capped_wells(M)), M >= 2,
    \+ (after(capped_wells(K)), K >= 5),
    after(diversity(L)), L >= 4.
value(414, true, -0.0017) :-
    after(mean_headroom(N)), N >= 1.9,
    after(capped_wells(M)), M >= 7,
    after(most_headroom(K)), K >= 8,
    \+ (after(most_headroom(L)), L >= 10),
    after(sz_places(J)), J >= 2.
value(415, true,  0.0150) :-
    after(mean_headroom(N)), N >= 1.9,
    after(capped_wells(M)), M >= 7,
    after(bumpiness(K)), K >= 14,
    after(hole_depth(L)), L >= 15.
value(416, after(row(R)), -0.0562) :-
    \+ (after(row_above(R, X)), after(row_cover(X, N)), N >= 2),
    \+ (after(row_above(R, Y)), after(row_hole_rows_above(Y, M)), M >= 1),
    after(row_below(R, Z)), after(row_deepest_cover(Z, K)), K >= 4.
value(417, true,  0.1206) :-
    after(mean_headroom(N)), N >= 1.9,
    after(flat_pairs(M)), M >= 1,
    after(unit_steps(K)), K >= 1.
value(418, true,  0.0793) :-
    \+ (after(sz_places(N)), N >= 1),
    \+ (after(num_holes(M)), M >= 7),
    after(most_headroom(K)), K >= 10.
value(419, (column(C), direction(D)), -0.0011) :-
    neighbour(C, D, X), after(greater_rise(X, N)), N >= 1,
    neighbour(C, D, Y), after(lesser_rise(Y, M)), M >= -1,
    \+ (after(lesser_rise(C, K)), K >= 0),
    after(headroom(C, L)), L >= 5.
value(420, (column(C), direction(D)), -0.0050) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    after(lesser_rise(C, K)), K >= 1,
    neighbour(C, D, X), after(landing_row_cells(X, L)), L >= 4.
value(421, (column(C), direction(D)), -0.0322) :-
    after(headroom(C, N)), N >= 2,
    after(lesser_rise(C, M)), M >= 3,
    neighbour(C, D, X), after(lesser_rise(X, K)), K >= -3,
    neighbour(C, D, Y), after(hole_rows_over_top(Y, L)), L >= 1.
value(422, (column(C), direction(_)), -0.0156) :-
    \+ (after(headroom(C, N)), N >= 2),
    after(above_lowest(C, M)), M >= 7,
    \+ (after(holes(C, K)), K >= 1),
    after(wall_distance(C, L)), L >= 3.
value(423, (column(C), direction(D)), -0.0546) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    \+ (neighbour(C, D, X), after(hole_rows_over_hole(X, K)), K >= 3),
    \+ (after(headroom(C, L)), L >= 9),
    after(landing_row_cells(C, J)), J >= 9,
    after(height_canyon(C, N1)), N1 >= 2.
value(424, (column(C), direction(D)),  0.0097) :-
    after(headroom(C, N)), N >= 2,
    \+ (neighbour(C, D, X), after(greater_rise(X, M)), M >= 1),
    after(landing_row_cells(C, K)), K >= 8,
    after(tilt(C, D, L)), L >= -1,
    neighbour(C, D, Y), after(cover(Y, J)), J >= 2.
value(425, after(row(R)),  0.0420) :-
    after(row_above(R, X)), after(row_holes(X, N)), N >= 1,
    \+ (after(row_below(R, Y)), after(row_deepest_cover(Y, M)), M >= 5),
    \+ (after(row_above(R, Z)), after(row_hole_rows_above(Z, K)), K >= 2),
    after(row_above_lowest(R, L)), L >= 2,
    after(row_cells(R, J)), J >= 9,
    after(row_below(R, W)), after(row_cover(W, N1)), N1 >= 1.
value(426, true,  0.0419) :-
    \+ (after(sz_places(N)), N >= 1),
    after(second_well(M)), M >= 1,
    after(deep_wells(K)), K >= 1.
value(427, (column(C), direction(D)),  0.0116) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    after(lesser_rise(C, K)), K >= 1,
    \+ (after(tilt(C, D, L)), L >= 0),
    \+ (after(hole_rows_over_top(C, J)), J >= 1),
    neighbour(C, D, X), after(above_mean(X, N1)), N1 >= 0.
value(428, (column(C), direction(D)), -0.0060) :-
    after(headroom(C, N)), N >= 2,
    \+ (neighbour(C, D, X), after(greater_rise(X, M)), M >= 1),
    \+ (after(rise_behind(C, D, K)), K >= 0),
    after(rise_behind(C, D, L)), L >= -2,
    after(wall_distance(C, J)), J >= 2,
    neighbour(C, D, Y), after(below_highest(Y, N1)), N1 >= 1.
value(429, (column(C), direction(D)), -0.0048) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 3),
    after(above_lowest(C, M)), M >= 4.
value(430, after(row(R)),  0.1498) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5),
    after(row_above(R, Y)), after(row_cells(Y, M)), M >= 8,
    after(row_cells(R, K)), K >= 9,
    after(row_above(R, Z)), after(row_above_lowest(Z, L)), L >= 2,
    after(row_below(R, W)), after(row_cover(W, J)), J >= 2,
    after(row_below(R, U)), after(row_above_lowest(U, N1)), N1 >= 2.
value(431, (column(C), direction(_)), -0.0012) :-
    after(headroom(C, N)), N >= 2,
    after(lesser_rise(C, M)), M >= 3,
    \+ (after(landing_row_holes(C, K)), K >= 1),
    \+ (after(hole_rows_over_top(C, L)), L >= 1),
    after(above_lowest(C, J)), J >= 3.
value(432, (column(C), direction(D)), -0.0359) :-
    \+ (after(lesser_rise(C, N)), N >= 7),
    \+ (neighbour(C, D, X), after(landing_row_holes(X, M)), M >= 1),
    neighbour(C, D, Y), after(height_canyon(Y, K)), K >= 2,
    neighbour(C, D, Z), after(above_mean(Z, L)), L >= -1,
    neighbour(C, D, W), after(landing_row_cells(W, J)), J >= 6,
    neighbour(C, D, U), after(greater_rise(U, N1)), N1 >= 5.
value(433, (column(C), direction(D)), -0.0152) :-
    after(headroom(C, N)), N >= 2,
    \+ (neighbour(C, D, X), after(greater_rise(X, M)), M >= 1),
    after(landing_row_cells(C, K)), K >= 8,
    \+ (after(lesser_rise(C, L)), L >= 2),
    \+ (neighbour(C, D, Y), after(lesser_rise(Y, J)), J >= -1),
    neighbour(C, D, Z), after(rise(Z, D, N1)), N1 >= 0.
value(434, true,  0.0313) :-
    \+ (after(sz_places(N)), N >= 1),
    \+ (after(roofed_rows(M)), M >= 2),
    after(least_headroom(K)), K >= 2.
value(435, (column(C), direction(D)),  0.0892) :-
    after(headroom(C, N)), N >= 2,
    \+ (neighbour(C, D, X), after(greater_rise(X, M)), M >= 1),
    after(landing_row_cells(C, K)), K >= 8,
    \+ (after(lesser_rise(C, L)), L >= 2),
    \+ (after(landing_row_cells(C, J)), J >= 9),
    neighbour(C, D, Y), after(landing_row_cells(Y, N1)), N1 >= 7.
value(436, (column(C), direction(D)),  0.0056) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    neighbour(C, D, X), after(landing_row_holes(X, K)), K >= 1,
    after(hole_rows_over_top(C, L)), L >= 1,
    neighbour(C, D, Y), after(landing_row_cells(Y, J)), J >= 3.
value(437, (column(C), direction(D)), -0.0241) :-
    after(headroom(C, N)), N >= 2,
    \+ (neighbour(C, D, X), after(landing_row_holes(X, M)), M >= 1),
    \+ (neighbour(C, D, Y), after(lesser_rise(Y, K)), K >= 2),
    after(hole_rows_over_top(C, L)), L >= 2,
    neighbour(C, D, Z), after(wid_canyon(Z, J)), J >= 1.
value(438, (column(C), direction(D)), -0.0285) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    after(lesser_rise(C, K)), K >= 1,
    \+ (after(tilt(C, D, L)), L >= 0),
    neighbour(C, D, X), after(landing_row_cells(X, J)), J >= 8,
    neighbour(C, D, Y), after(greater_rise(Y, N1)), N1 >= 2.
value(439, (column(C), direction(D)), -0.0838) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    after(lesser_rise(C, K)), K >= 1,
    \+ (after(tilt(C, D, L)), L >= 0),
    neighbour(C, D, X), after(rise(X, D, J)), J >= 0,
    neighbour(C, D, Y), after(open_hole(Y)).
value(440, (column(C), direction(D)),  0.0491) :-
    after(headroom(C, N)), N >= 2,
    \+ (neighbour(C, D, X), after(greater_rise(X, M)), M >= 1),
    \+ (after(lesser_rise(C, K)), K >= 2),
    after(landing_row_cells(C, L)), L >= 9,
    neighbour(C, D, Y), after(lesser_rise(Y, J)), J >= -1.
value(441, (column(C), direction(D)),  0.0052) :-
    neighbour(C, D, X), after(lesser_rise(X, N)), N >= -1,
    \+ (after(lesser_rise(C, M)), M >= 0),
    after(headroom(C, K)), K >= 5,
    neighbour(C, D, Y), after(greater_rise(Y, L)), L >= 4.
value(442, after(row(R)),  0.0577) :-
    after(row_above(R, X)), after(row_holes(X, N)), N >= 1,
    \+ (after(row_below(R, Y)), after(row_deepest_cover(Y, M)), M >= 5),
    \+ (after(row_above(R, Z)), after(row_hole_rows_above(Z, K)), K >= 2),
    after(row_above_lowest(R, L)), L >= 2,
    after(row_holes(R, J)), J >= 1.
value(443, true,  0.0251) :-
    after(mean_headroom(N)), N >= 1.9,
    \+ (after(capped_wells(M)), M >= 9),
    after(capped_wells(K)), K >= 2,
    after(unit_steps(L)), L >= 3,
    \+ (after(roofed_rows(J)), J >= 5),
    after(sz_places(N1)), N1 >= 3.
value(444, after(row(R)),  0.0445) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5),
    \+ (after(row_above(R, Y)), after(row_cover(Y, M)), M >= 2),
    \+ (after(row_above(R, Z)), after(row_cells(Z, K)), K >= 6),
    \+ (after(row_below(R, W)), after(row_cover(W, L)), L >= 2),
    \+ (after(row_cover(R, J)), J >= 1),
    after(row_cells(R, N1)), N1 >= 9.
value(445, (column(C), direction(D)), -0.0042) :-
    \+ (after(above_lowest(C, N)), N >= 1),
    \+ (after(lesser_rise(C, M)), M >= 5),
    after(wid_canyon(C, K)), K >= 1,
    neighbour(C, D, X), after(holes(X, L)), L >= 1.
value(446, (column(C), direction(D)), -0.0048) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 3),
    neighbour(C, D, Y), after(greater_rise(Y, M)), M >= 3.
value(447, (column(C), direction(_)), -0.0078) :-
    \+ (after(hole_rows_over_hole(C, N)), N >= 1),
    \+ (after(landing_row_holes(C, M)), M >= 1),
    after(cover(C, K)), K >= 2,
    after(above_mean(C, L)), L >= 2.
value(448, (column(C), direction(D)), -0.0067) :-
    neighbour(C, D, X), after(landing_row_holes(X, N)), N >= 1,
    after(lesser_rise(C, M)), M >= -1,
    \+ (after(above_mean(C, K)), K >= 0),
    neighbour(C, D, Y), after(above_lowest(Y, L)), L >= 4.
value(449, (column(C), direction(D)), -0.0100) :-
    \+ (after(lesser_rise(C, N)), N >= 7),
    \+ (neighbour(C, D, X), after(landing_row_holes(X, M)), M >= 1),
    neighbour(C, D, Y), after(height_canyon(Y, K)), K >= 2,
    neighbour(C, D, Z), after(above_mean(Z, L)), L >= -1,
    neighbour(C, D, W), after(landing_row_cells(W, J)), J >= 4.
value(450, (column(C), direction(D)),  0.0293) :-
    after(headroom(C, N)), N >= 2,
    neighbour(C, D, X), after(greater_rise(X, M)), M >= 1,
    neighbour(C, D, Y), after(lesser_rise(Y, K)), K >= -1,
    \+ (after(lesser_rise(C, L)), L >= 0),
    \+ (after(hole_rows_over_hole(C, J)), J >= 1),
    after(cover(C, N1)), N1 >= 2.
value(451, (column(C), direction(D)),  0.0136) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    neighbour(C, D, X), after(landing_row_holes(X, K)), K >= 1,
    \+ (after(hole_rows_over_top(C, L)), L >= 1),
    after(landing_row_cells(C, J)), J >= 4,
    after(tilt(C, D, N1)), N1 >= 0.
value(452, true, -0.0020) :-
    after(capped_wells(N)), N >= 8,
    after(num_holes(M)), M >= 4.
value(453, true,  0.0540) :-
    after(mean_headroom(N)), N >= 1.9,
    after(capped_wells(M)), M >= 5,
    \+ (after(rows_with_holes(K)), K >= 7),
    after(deep_wells(L)), L >= 1,
    after(second_well(J)), J >= 1,
    after(least_headroom(N1)), N1 >= 4.
value(454, (column(C), direction(D)), -0.0310) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    after(lesser_rise(C, K)), K >= 1,
    after(tilt(C, D, L)), L >= 0,
    \+ (after(greater_rise(C, J)), J >= 2),
    neighbour(C, D, X), after(rise(X, D, N1)), N1 >= 1.
value(455, (column(C), direction(D)), -0.0310) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    after(lesser_rise(C, K)), K >= 1,
    after(tilt(C, D, L)), L >= 0,
    \+ (after(rise(C, D, J)), J >= 2),
    neighbour(C, D, X), after(greater_rise(X, N1)), N1 >= 1.
value(456, (column(C), direction(D)), -0.0174) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    after(lesser_rise(C, K)), K >= 1,
    \+ (after(tilt(C, D, L)), L >= 0),
    \+ (neighbour(C, D, X), after(landing_row_cells(X, J)), J >= 8),
    neighbour(C, D, Y), after(below_highest(Y, N1)), N1 >= 7.
value(457, (column(C), direction(D)), -0.0044) :-
    after(headroom(C, N)), N >= 2,
    \+ (neighbour(C, D, X), after(hole_rows_over_hole(X, M)), M >= 3),
    \+ (after(headroom(C, K)), K >= 9),
    after(landing_row_cells(C, L)), L >= 6,
    \+ (after(lesser_rise(C, J)), J >= -1),
    after(landing_row_holes(C, N1)), N1 >= 1.
value(458, (column(C), direction(D)),  0.0051) :-
    \+ (after(landing_row_cells(C, N)), N >= 3),
    after(rise_behind(C, D, M)), M >= 2,
    neighbour(C, D, X), after(above_lowest(X, K)), K >= 3.
value(459, true,  0.0511) :-
    after(mean_headroom(N)), N >= 1.9,
    after(capped_wells(M)), M >= 7,
    after(most_headroom(K)), K >= 8,
    \+ (after(most_headroom(L)), L >= 10),
    after(num_holes(J)), J >= 3.
value(460, after(row(R)),  0.0310) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5),
    after(row_above(R, Y)), after(row_cells(Y, M)), M >= 8,
    \+ (after(row_cells(R, K)), K >= 9),
    after(row_below(R, Z)), after(row_above_lowest(Z, L)), L >= 0,
    after(row_above(R, W)), after(row_above_lowest(W, J)), J >= 3.
value(461, (column(C), direction(D)),  0.0286) :-
    \+ (after(hole_rows_over_hole(C, N)), N >= 1),
    \+ (after(landing_row_holes(C, M)), M >= 1),
    after(cover(C, K)), K >= 2,
    neighbour(C, D, X), after(height_canyon(X, L)), L >= 2.
value(462, (column(C), direction(D)), -0.0073) :-
    after(above_lowest(C, N)), N >= 1,
    neighbour(C, D, X), after(above_lowest(X, M)), M >= 10,
    after(hole_rows_over_hole(C, K)), K >= 1.
value(463, after(row(R)),  0.0756) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5),
    \+ (after(row_above(R, Y)), after(row_cover(Y, M)), M >= 2),
    \+ (after(row_above(R, Z)), after(row_cells(Z, K)), K >= 6),
    after(row_cells(R, L)), L >= 9,
    after(row_below(R, W)), after(row_headroom(W, J)), J >= 6.
value(464, after(row(R)),  0.0266) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5),
    \+ (after(row_above(R, Y)), after(row_cover(Y, M)), M >= 2),
    \+ (after(row_above(R, Z)), after(row_cells(Z, K)), K >= 6),
    after(row_below(R, W)), after(row_cover(W, L)), L >= 2,
    after(row_above(R, U)), after(row_above_lowest(U, J)), J >= 6.
value(465, true,  0.0045) :-
    after(mean_headroom(N)), N >= 1.6,
    \+ (after(capped_wells(M)), M >= 17),
    \+ (after(row_transitions(K)), K >= 32),
    after(flat_pairs(L)), L >= 2,
    after(unit_steps(J)), J >= 3,
    after(roofed_rows(N1)), N1 >= 3.
value(466, true, -0.0141) :- after(rows_with_holes(N)), N >= 6.
value(467, (column(C), direction(D)),  0.0039) :-
    after(headroom(C, N)), N >= 2,
    neighbour(C, D, X), after(lesser_rise(X, M)), M >= 0,
    neighbour(C, D, Y), after(landing_row_cells(Y, K)), K >= 5,
    \+ (after(headroom(C, L)), L >= 7),
    neighbour(C, D, Z), after(greater_rise(Z, J)), J >= 2,
    neighbour(C, D, W), after(height_canyon(W, N1)), N1 >= 1.
value(468, (column(C), direction(D)),  0.0248) :-
    after(headroom(C, N)), N >= 2,
    \+ (neighbour(C, D, X), after(landing_row_holes(X, M)), M >= 1),
    neighbour(C, D, Y), after(lesser_rise(Y, K)), K >= 2,
    after(tilt(C, D, L)), L >= 2.
value(469, after(row(R)), -0.0104) :-
    \+ (after(row_above(R, X)), after(row_cells(X, N)), N >= 8),
    \+ (after(row_deepest_cover(R, M)), M >= 2),
    \+ (after(row_above(R, Y)), after(row_deepest_cover(Y, K)), K >= 1),
    after(row_below(R, Z)), after(row_cells(Z, L)), L >= 9,
    after(row_cells(R, J)), J >= 7.
value(470, after(row(R)), -0.0093) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5),
    after(row_cells(R, M)), M >= 9,
    after(row_above(R, Y)), after(row_above_lowest(Y, K)), K >= 2,
    \+ (after(row_below(R, Z)), after(row_cover(Z, L)), L >= 2),
    after(row_above(R, W)), after(row_cells(W, J)), J >= 9.
value(471, (column(C), direction(D)), -0.0009) :-
    neighbour(C, D, X), after(above_lowest(X, N)), N >= 8.
value(472, after(row(R)),  0.0044) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5),
    \+ (after(row_above(R, Y)), after(row_cover(Y, M)), M >= 2),
    after(row_above(R, Z)), after(row_hole_rows_above(Z, K)), K >= 1,
    after(row_below(R, W)), after(row_cells(W, L)), L >= 8.
value(473, (column(C), direction(D)), -0.0169) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    after(lesser_rise(C, K)), K >= 1,
    after(tilt(C, D, L)), L >= 0,
    after(hole_rows_over_hole(C, J)), J >= 0,
    neighbour(C, D, X), after(above_lowest(X, N1)), N1 >= 6.
value(474, (column(C), direction(D)), -0.0217) :-
    \+ (after(lesser_rise(C, N)), N >= 3),
    after(lesser_rise(C, M)), M >= 1,
    \+ (after(tilt(C, D, K)), K >= 0),
    \+ (neighbour(C, D, X), after(landing_row_cells(X, L)), L >= 8),
    after(headroom(C, J)), J >= 6.
value(475, (column(C), direction(D)), -0.0297) :-
    \+ (neighbour(C, D, X), after(greater_rise(X, N)), N >= 1),
    after(headroom(C, M)), M >= 6,
    after(tilt(C, D, K)), K >= 30.
value(476, (column(C), direction(D)),  0.0243) :-
    after(headroom(C, N)), N >= 2,
    \+ (neighbour(C, D, X), after(landing_row_holes(X, M)), M >= 1),
    \+ (after(landing_row_cells(C, K)), K >= 2),
    after(height_canyon(C, L)), L >= 2.
value(477, (column(C), direction(D)), -0.0239) :-
    neighbour(C, D, X), after(landing_row_holes(X, N)), N >= 1,
    after(wid_canyon(C, M)), M >= 1,
    \+ (after(rise_behind(C, D, K)), K >= 5),
    after(landing_row_holes(C, L)), L >= 1.
value(478, (column(C), direction(D)), -0.0133) :-
    after(headroom(C, N)), N >= 2,
    neighbour(C, D, X), after(greater_rise(X, M)), M >= 1,
    after(height_canyon(C, K)), K >= 1,
    \+ (after(above_lowest(C, L)), L >= 2),
    neighbour(C, D, Y), after(landing_row_cells(Y, J)), J >= 6.
value(479, (column(C), direction(D)),  0.0323) :-
    \+ (after(headroom(C, N)), N >= 2),
    \+ (after(above_lowest(C, M)), M >= 5),
    neighbour(C, D, X), after(landing_row_cells(X, K)), K >= 7,
    neighbour(C, D, Y), after(above_mean(Y, L)), L >= -1.
value(480, (column(C), direction(D)), -0.0230) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    after(lesser_rise(C, K)), K >= 1,
    \+ (after(tilt(C, D, L)), L >= 0),
    neighbour(C, D, X), after(rise(X, D, J)), J >= 0,
    neighbour(C, D, Y), after(landing_row_cells(Y, N1)), N1 >= 6.
value(481, (column(C), direction(D)),  0.0302) :-
    after(headroom(C, N)), N >= 2,
    after(lesser_rise(C, M)), M >= 3,
    \+ (after(hole_rows_over_top(C, K)), K >= 2),
    after(rise_behind(C, D, L)), L >= 4,
    neighbour(C, D, X), after(open_hole(X)).
value(482, (column(C), direction(D)), -0.0182) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 3),
    \+ (neighbour(C, D, Y), after(open_hole(Y))),
    after(headroom(C, M)), M >= 8.
value(483, true, -0.0223) :-
    \+ (after(capped_wells(N)), N >= 8),
    after(least_headroom(M)), M >= 2,
    after(num_holes(K)), K >= 1,
    \+ (after(second_well(L)), L >= 1),
    after(diversity(J)), J >= 4.
value(484, (column(C), direction(D)),  0.0824) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    \+ (neighbour(C, D, X), after(hole_rows_over_hole(X, K)), K >= 3),
    \+ (after(headroom(C, L)), L >= 9),
    after(landing_row_cells(C, J)), J >= 9,
    after(tilt(C, D, N1)), N1 >= 0.
value(485, (column(C), direction(D)), -0.0119) :-
    after(headroom(C, N)), N >= 2,
    neighbour(C, D, X), after(greater_rise(X, M)), M >= 1,
    \+ (neighbour(C, D, Y), after(lesser_rise(Y, K)), K >= 0),
    neighbour(C, D, Z), after(landing_row_cells(Z, L)), L >= 7,
    neighbour(C, D, W), after(landing_row_holes(W, J)), J >= 1.
value(486, after(row(R)),  0.0825) :-
    \+ (after(row_above(R, X)), after(row_hole_rows_above(X, N)), N >= 5),
    \+ (after(row_above(R, Y)), after(row_cover(Y, M)), M >= 2),
    \+ (after(row_above(R, Z)), after(row_cells(Z, K)), K >= 6),
    after(row_cells(R, L)), L >= 9,
    \+ (after(row_below(R, W)), after(row_headroom(W, J)), J >= 6),
    after(row_below(R, U)), after(row_headroom(U, N1)), N1 >= 4.
value(487, (column(C), direction(D)),  0.0025) :-
    after(headroom(C, N)), N >= 2,
    \+ (neighbour(C, D, X), after(greater_rise(X, M)), M >= 1),
    \+ (after(headroom(C, K)), K >= 6),
    neighbour(C, D, Y), after(holes(Y, L)), L >= 1.
value(488, (column(C), direction(D)),  0.0003) :-
    after(headroom(C, N)), N >= 2,
    \+ (neighbour(C, D, X), after(landing_row_holes(X, M)), M >= 1),
    \+ (after(landing_row_cells(C, K)), K >= 2),
    \+ (after(height_canyon(C, L)), L >= 2),
    neighbour(C, D, Y), after(lesser_rise(Y, J)), J >= -1.
value(489, (column(C), direction(D)), -0.1163) :-
    after(headroom(C, N)), N >= 2,
    after(lesser_rise(C, M)), M >= 3,
    neighbour(C, D, X), after(lesser_rise(X, K)), K >= -3,
    \+ (after(tilt(C, D, L)), L >= 0),
    neighbour(C, D, Y), after(hole_rows_over_top(Y, J)), J >= 1.
value(490, after(row(R)), -0.0170) :-
    \+ (after(row_above(R, X)), after(row_cells(X, N)), N >= 8),
    \+ (after(row_deepest_cover(R, M)), M >= 2),
    after(row_above(R, Y)), after(row_deepest_cover(Y, K)), K >= 1,
    after(row_below(R, Z)), after(row_cells(Z, L)), L >= 9.
value(491, (column(C), direction(_)), -0.0074) :-
    \+ (after(hole_rows_over_hole(C, N)), N >= 1),
    \+ (after(landing_row_holes(C, M)), M >= 1),
    after(cover(C, K)), K >= 2,
    after(above_mean(C, L)), L >= 2,
    after(greater_rise(C, J)), J >= 2.
value(492, (column(C), direction(D)),  0.0266) :-
    after(headroom(C, N)), N >= 2,
    neighbour(C, D, X), after(greater_rise(X, M)), M >= 1,
    \+ (neighbour(C, D, Y), after(lesser_rise(Y, K)), K >= 0),
    neighbour(C, D, Z), after(landing_row_cells(Z, L)), L >= 7,
    after(tilt(C, D, J)), J >= 0.
value(493, true,  0.0200) :- after(rows_with_holes(N)), N >= 4.
value(494, after(row(R)),  0.0178) :-
    \+ (after(row_above(R, X)), after(row_cells(X, N)), N >= 8),
    \+ (after(row_deepest_cover(R, M)), M >= 2),
    \+ (after(row_above(R, Y)), after(row_deepest_cover(Y, K)), K >= 1),
    after(row_below(R, Z)), after(row_cells(Z, L)), L >= 9,
    after(row_cells(R, J)), J >= 7,
    after(row_above(R, W)), after(row_cells(W, N1)), N1 >= 7.
value(495, (column(C), direction(D)),  0.0101) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    after(lesser_rise(C, K)), K >= 1,
    \+ (neighbour(C, D, X), after(landing_row_cells(X, L)), L >= 7),
    after(second_rise(C, D, J)), J >= 3.
value(496, (column(C), direction(D)), -0.0004) :-
    after(headroom(C, N)), N >= 2,
    \+ (neighbour(C, D, X), after(landing_row_holes(X, M)), M >= 1),
    neighbour(C, D, Y), after(lesser_rise(Y, K)), K >= 2,
    after(cover(C, L)), L >= 1.
value(497, after(row(R)), -0.0240) :-
    \+ (after(row_above(R, X)), after(row_holes(X, N)), N >= 1),
    after(row_below(R, Y)), after(row_cover(Y, M)), M >= 3,
    after(row_headroom(R, K)), K >= 5.
value(498, true, -0.0066) :-
    after(mean_headroom(N)), N >= 1.9,
    \+ (after(capped_wells(M)), M >= 2),
    after(row_transitions(K)), K >= 28.
value(499, after(row(R)), -0.0261) :-
    \+ (after(row_above(R, X)), after(row_cells(X, N)), N >= 8),
    \+ (after(row_deepest_cover(R, M)), M >= 2),
    \+ (after(row_above(R, Y)), after(row_deepest_cover(Y, K)), K >= 1),
    after(row_below(R, Z)), after(row_cells(Z, L)), L >= 9,
    after(row_cells(R, J)), J >= 7,
    after(row_above(R, W)), after(row_cells(W, N1)), N1 >= 4.
value(500, after(row(R)),  0.0476) :-
    \+ (after(row_above(R, X)), after(row_cover(X, N)), N >= 2),
    \+ (after(row_above(R, Y)), after(row_hole_rows_above(Y, M)), M >= 1),
    after(row_below(R, Z)), after(row_deepest_cover(Z, K)), K >= 4,
    after(row_below(R, W)), after(row_hole_rows_above(W, L)), L >= 1.
value(501, after(row(R)), -0.0430) :-
    after(row_above(R, X)), after(row_holes(X, N)), N >= 1,
    \+ (after(row_below(R, Y)), after(row_deepest_cover(Y, M)), M >= 5),
    \+ (after(row_above(R, Z)), after(row_hole_rows_above(Z, K)), K >= 2),
    after(row_above_lowest(R, L)), L >= 2,
    \+ (after(row_holes(R, J)), J >= 1),
    after(row_below(R, W)), after(row_cells(W, N1)), N1 >= 9.
value(502, (column(C), direction(D)), -0.0263) :-
    \+ (after(headroom(C, N)), N >= 2),
    \+ (after(above_lowest(C, M)), M >= 5),
    neighbour(C, D, X), after(greater_rise(X, K)), K >= 2,
    neighbour(C, D, Y), after(landing_row_holes(Y, L)), L >= 1.
value(503, (column(C), direction(D)), -0.0293) :-
    \+ (after(headroom(C, N)), N >= 2),
    \+ (neighbour(C, D, X), after(landing_row_cells(X, M)), M >= 7),
    after(greater_rise(C, K)), K >= 0,
    \+ (after(above_lowest(C, L)), L >= 2),
    neighbour(C, D, Y), after(above_lowest(Y, J)), J >= 1.
value(504, (column(C), direction(D)),  0.0012) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 3,
    after(headroom(C, M)), M >= 5,
    \+ (after(wid_canyon(C, K)), K >= 1),
    \+ (neighbour(C, D, Y), after(cover(Y, L)), L >= 2),
    neighbour(C, D, Z), after(hole_rows_over_hole(Z, J)), J >= 1.
value(505, after(row(R)), -0.1471) :-
    \+ (after(row_above(R, X)), after(row_holes(X, N)), N >= 1),
    \+ (after(row_deepest_cover(R, M)), M >= 3),
    after(row_deepest_cover(R, K)), K >= 2,
    \+ (after(row_headroom(R, L)), L >= 3),
    after(row_below(R, Y)), after(row_above_lowest(Y, J)), J >= 1.
value(506, (column(C), direction(D)), -0.0179) :-
    after(headroom(C, N)), N >= 2,
    neighbour(C, D, X), after(greater_rise(X, M)), M >= 1,
    after(height_canyon(C, K)), K >= 1,
    \+ (after(above_lowest(C, L)), L >= 2),
    neighbour(C, D, Y), after(lesser_rise(Y, J)), J >= 0.
value(507, (column(C), direction(D)), -0.0478) :-
    after(headroom(C, N)), N >= 2,
    \+ (neighbour(C, D, X), after(greater_rise(X, M)), M >= 1),
    after(landing_row_cells(C, K)), K >= 8,
    \+ (after(tilt(C, D, L)), L >= -1),
    \+ (neighbour(C, D, Y), after(rise(Y, D, J)), J >= 0),
    neighbour(C, D, Z), after(landing_row_cells(Z, N1)), N1 >= 6.
value(508, (column(C), direction(D)), -0.0470) :-
    after(lesser_rise(C, N)), N >= 3,
    \+ (neighbour(C, D, X), after(lesser_rise(X, M)), M >= -3),
    after(headroom(C, K)), K >= 9,
    \+ (neighbour(C, D, Y), after(greater_rise(Y, L)), L >= 2),
    neighbour(C, D, Z), after(above_lowest(Z, J)), J >= 6.
value(509, (column(C), direction(D)),  0.0141) :-
    after(headroom(C, N)), N >= 2,
    neighbour(C, D, X), after(greater_rise(X, M)), M >= 1,
    neighbour(C, D, Y), after(lesser_rise(Y, K)), K >= 0,
    neighbour(C, D, Z), after(above_lowest(Z, L)), L >= 3,
    neighbour(C, D, W), after(hole_rows_over_top(W, J)), J >= 1.
value(510, after(row(R)),  0.0361) :-
    \+ (after(row_above(R, X)), after(row_holes(X, N)), N >= 1),
    after(row_below(R, Y)), after(row_cover(Y, M)), M >= 3,
    after(row_below(R, Z)), after(row_hole_rows_above(Z, K)), K >= 2.
value(511, (column(C), direction(D)),  0.0326) :-
    after(headroom(C, N)), N >= 2,
    \+ (after(lesser_rise(C, M)), M >= 3),
    after(lesser_rise(C, K)), K >= 1,
    after(tilt(C, D, L)), L >= 0,
    \+ (after(rise(C, D, J)), J >= 2),
    after(second_rise(C, D, N1)), N1 >= 3.

direction(left).
direction(right).

jl_places(Places) :-
    j_places(J),
    l_places(L),
    Places is min(J, L).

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
says(diversity(N), ["the surface has", N, "kind(s) of small step"]).
says(bumpiness(N), ["the surface's steps add up to", N]).
says(flat_pairs(N), ["the surface has", N, "level pair(s)"]).
says(unit_steps(N), ["the surface has", N, "step(s) of one row"]).
says(sz_places(N), ["the harder of S and Z fits in", N, "place(s)"]).
says(jl_places(N), ["the harder of J and L fits in", N, "place(s)"]).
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
    column_transitions/1, cover/2, deep_wells/1, diversity/1, flat_pairs/1, greater_rise/2,
    headroom/2, height_canyon/2, hole_depth/1, hole_rows_over_hole/2, hole_rows_over_top/2,
    holes/2, j_places/1, l_places/1, landing_row_cells/2, landing_row_holes/2, least_headroom/1,
    left_rise/2, lesser_rise/2, mean_headroom/1, most_headroom/1, num_holes/1, open_hole/1,
    right_rise/2, roofed_rows/1, row/1, row_above_lowest/2, row_below_highest/2, row_cells/2,
    row_cover/2, row_deepest_cover/2, row_headroom/2, row_hole_rows_above/2, row_holes/2,
    row_transitions/1, rows_with_holes/1, s_places/1, second_well/1, unit_steps/1,
    wall_distance/2, wid_canyon/2, z_places/1]).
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
