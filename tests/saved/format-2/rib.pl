% An rrl model. What it has learned is in the .npz file beside it; keep the two together.
% A rule value(Id, Scope, Weight) :- Body that you write here adds to an action's value.
:- encoding(utf8).
:- discontiguous value/3.
:- dynamic value/3.
:- if(true).
:- style_check(-singleton), style_check(-no_effect).
:- endif.

rrl_format(2).
rrl_domain(blocks, []).
rrl_trained([learner = rib, update = fitted, seed = 0, episodes = 5, samples = 58]).
rrl_arrays(rib, '1bbc02ee9d98746a').



% Plain swipl cannot read the arrays. rrl skips this part.
:- if(true).
rrl_facts([came_from/2, goal_on/2, move/2, on/2]).
:- if(prolog_load_context(module, user)).
q(_, _) :-
    throw(error(format("this model needs its .npz file; ask it with `rrl query`", []), _)).

best(Action) :-
    q(Action, _).
:- endif.
:- endif.

rrl_end.
