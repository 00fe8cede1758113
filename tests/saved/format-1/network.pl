% An rrl model. What it has learned is in the .npz file beside it; keep the two together.
% A rule value(Id, Scope, Weight) :- Body that you write here adds to an action's value.
:- encoding(utf8).
:- discontiguous value/3.
:- dynamic value/3.

rrl_format(1).
rrl_domain(channels, [
    rows = 3,
    columns = 3,
    channels = 7,
    rate = 30.0,
    rates = '',
    call_minutes = 3.0,
    handoffs = 0.0,
    handoff_minutes = 1.0,
    minutes = 30.0,
    warm_up = 15.0,
    refusals = false
]).
rrl_trained([
    learner = linear,
    update = td,
    seed = 0,
    check_episodes = 2,
    check_steps = 20,
    episodes = 1,
    samples = 187
]).
rrl_arrays(linear, 'c05cd6f1f2700c04').



:- if(true).
:- style_check(-singleton).
:- endif.

% Plain swipl cannot read the arrays. rrl skips this part.
:- if(true).
q(_, _) :-
    throw(error(format("this model needs its .npz file; ask it with `rrl query`", []), _)).

best(Action) :-
    q(Action, _).
:- endif.

rrl_end.
