% An rrl model. What it has learned is in the .npz file beside it; keep the two together.
% A rule value(Id, Scope, Weight) :- Body that you write here adds to an action's value.
:- encoding(utf8).
:- discontiguous value/3.
:- dynamic value/3.

rrl_format(1).
rrl_domain(helicopter, [task = hover]).
rrl_trained([
    learner = pilot,
    update = rehearsal,
    seed = 0,
    hidden = 2,
    check_episodes = 1,
    check_steps = 20,
    episodes = 2,
    samples = 11996,
    model_error = 0.1062
]).
rrl_arrays(pilot, '113d1874f0602065').



:- if(true).
:- style_check(-singleton).
:- endif.

% Plain swipl cannot read the arrays. rrl skips this part.
:- if(true).
:- dynamic control/0, earlier/2, reading/2.
q(_, _) :-
    throw(error(format("this model needs its .npz file; ask it with `rrl query`", []), _)).

best(Action) :-
    q(Action, _).
:- endif.

rrl_end.
