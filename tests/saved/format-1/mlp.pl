% An rrl model. What it has learned is in the .npz file beside it; keep the two together.
% A rule value(Id, Scope, Weight) :- Body that you write here adds to an action's value.
:- encoding(utf8).
:- discontiguous value/3.
:- dynamic value/3.

rrl_format(1).
rrl_domain(blocks, [max_steps = 200, task = unstack, blocks = 0, moves = legal, slip = 0.0]).
rrl_trained([
    learner = mlp,
    update = td,
    seed = 0,
    hidden = 3,
    check_episodes = 2,
    check_steps = 20,
    episodes = 20,
    samples = 43
]).
rrl_arrays(mlp, 'd075c20f263ba1b4').

rrl_input(1, move(_, B),  1.0000) :- floor(B).
rrl_input(2, move(_, B),  1.0000) :- clear(B).
rrl_input(3, move(A, _),  1.0000) :- on(A, floor).
rrl_input(4, move(_, B),  1.0000) :- on(B, floor).
rrl_input(5, move(A, _),  1.0000) :- clear(X), higher(X, A).
rrl_input(6, move(_, B),  1.0000) :- clear(X), higher(X, B).

:- if(true).
:- style_check(-singleton).
:- endif.

clear(X) :-
    on(X, _),
    \+ on(_, X).

floor(floor).

higher(X, Y) :-
    level(X, XLevel),
    level(Y, YLevel),
    XLevel>YLevel.

level(floor, 0).
level(X, Level) :-
    on(X, Y),
    level(Y, Below),
    Level is Below+1.

says(move(X, Y), ["the move puts", X, "on", Y]).
says(on(X, Y), [X, "is on", Y]).
says(floor(X), [X, "is the floor"]).
says(clear(X), [X, "is clear"]).
says(higher(X, Y), [X, "is higher than", Y]).

% Plain swipl cannot read the arrays. rrl skips this part.
:- if(true).
:- dynamic came_from/2, goal_on/2, move/2, on/2.
q(_, _) :-
    throw(error(format("this model needs its .npz file; ask it with `rrl query`", []), _)).

best(Action) :-
    q(Action, _).
:- endif.

rrl_end.
