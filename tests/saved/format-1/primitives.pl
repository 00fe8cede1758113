% An rrl model. What it has learned is in the .npz file beside it; keep the two together.
% A rule value(Id, Scope, Weight) :- Body that you write here adds to an action's value.
:- encoding(utf8).
:- discontiguous value/3.
:- dynamic value/3.

rrl_format(1).
rrl_domain(hockey, []).
rrl_trained([
    learner = primitives,
    update = practice,
    seed = 0,
    budget = 100,
    max_splits = 3,
    check_episodes = 2,
    check_steps = 20,
    episodes = 1,
    samples = 602
]).
rrl_arrays(primitives, 'a410a17bbf3e4dce').

value(1, setup,  0.9595) :- away.
value(2, setup,  0.0000) :- \+ away.
value(3, block,  0.0203) :- away.
value(4, block,  1.0000) :-
    \+ away,
    speed(N), N >= 1.84.
value(5, block,  0.0541) :-
    \+ away,
    \+ (speed(N), N >= 1.84).
value(6, multi_shot,  0.0465).
value(7, left_bank,  0.0615).
value(8, straight,  0.0631).
value(9, right_bank,  0.0714).

:- if(true).
:- style_check(-singleton).
:- endif.

away :-
    puck(_, Y),
    Y>=0.

says(away, ["the puck is in the rival's half"]).
says(speed(S), ["the puck's speed is", S, "m/s"]).
says(setup, ["the player sets up"]).
says(block, ["the player blocks"]).
says(straight, ["the player shoots straight"]).
says(left_bank, ["the player shoots off the left wall"]).
says(right_bank, ["the player shoots off the right wall"]).
says(multi_shot, ["the player shoots again"]).

% Plain swipl cannot read the arrays. rrl skips this part.
:- if(true).
:- dynamic block/0, in_reach/0, left_bank/0, multi_shot/0, paddle/2, puck/2, puck_velocity/2,
    right_bank/0, rival/2, setup/0, speed/1, straight/0, tries/1.
q(_, _) :-
    throw(error(format("this model needs its .npz file; ask it with `rrl query`", []), _)).

best(Action) :-
    q(Action, _).
:- endif.

rrl_end.
