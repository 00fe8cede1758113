% An rrl model. What it has learned is in the .npz file beside it; keep the two together.
% A rule value(Id, Scope, Weight) :- Body that you write here adds to an action's value.
:- encoding(utf8).
:- discontiguous value/3.
:- dynamic value/3.
:- if(true).
:- style_check(-singleton), style_check(-no_effect).
:- endif.

rrl_format(2).
rrl_domain(backgammon, [lookahead = 1]).
rrl_trained([
    learner = mlp,
    update = td,
    seed = 1,
    episodes = 1000000,
    samples = 55935789
]).
rrl_arrays(mlp, 'e6808b1e2e9c5850').



% Plain swipl cannot read the arrays. rrl skips this part.
:- if(true).
rrl_facts([bar/2, dice/2, move/1, off/2, other/2, own/2, pips/2]).
:- if(prolog_load_context(module, user)).
q(_, _) :-
    throw(error(format("this model needs its .npz file; ask it with `rrl query`", []), _)).

best(Action) :-
    q(Action, _).
:- endif.
:- endif.

rrl_end.
