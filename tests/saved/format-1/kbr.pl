% An rrl model. What it has learned is in the .npz file beside it; keep the two together.
% A rule value(Id, Scope, Weight) :- Body that you write here adds to an action's value.
:- encoding(utf8).
:- discontiguous value/3.
:- dynamic value/3.

rrl_format(1).
rrl_domain(blocks, [max_steps = 200, task = unstack, blocks = 0, moves = legal, slip = 0.0]).
rrl_trained([
    learner = kbr,
    update = fitted,
    seed = 0,
    budget = 20,
    check_episodes = 2,
    check_steps = 20,
    episodes = 20,
    samples = 101
]).
rrl_arrays(kbr, '745fd2ae52e9af92').



:- if(true).
:- style_check(-singleton).
:- endif.

% Plain swipl cannot read the arrays. rrl skips this part.
:- if(true).
:- dynamic came_from/2, goal_on/2, move/2, on/2.
q(_, _) :-
    throw(error(format("this model needs its .npz file; ask it with `rrl query`", []), _)).

best(Action) :-
    q(Action, _).
:- endif.

rrl_end.
