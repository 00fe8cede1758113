% An rrl model. An action is worth the sum of the rules below, and the best one is played.
% value(Id, Scope, Weight) adds its weight once for each binding of Scope that makes its body true.
:- encoding(utf8).
:- discontiguous value/3.
:- dynamic value/3.

rrl_format(1).
rrl_domain(blocks, [max_steps = 200, task = unstack, blocks = 0, moves = legal, slip = 0.0]).
rrl_trained([
    learner = tg,
    update = q,
    seed = 0,
    check_episodes = 2,
    check_steps = 20,
    episodes = 150,
    samples = 2252
]).

value(1, move(A, B),  0.5004) :-
    floor(B),
    clear(X), higher(X, A).
value(2, move(A, B),  0.5831) :-
    floor(B),
    \+ (clear(X), higher(X, A)).
value(3, move(_, B),  0.4966) :- \+ floor(B).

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
says(floor(X), [X, "is the floor"]).
says(clear(X), [X, "is clear"]).
says(higher(X, Y), [X, "is higher than", Y]).

% Lets plain swipl answer q(Action, Value) and best(Action), given the output of
% `rrl facts`. rrl skips this part.
:- if(true).
:- dynamic came_from/2, goal_on/2, move/2, on/2.
:- if(prolog_load_context(module, rrl_after)).
after(Goal) :-
    Goal.
:- else.
:- dynamic action/1, move_fact/2, after_fact/2.

q(Action, Value) :-
    action(Action),
    findall(Module:Fact, rrl_supposed(Action, Module, Fact), Facts),
    abolish_all_tables,
    setup_call_cleanup(maplist(assertz, Facts, References),
                       rrl_total(Action, Total),
                       maplist(erase, References)),
    Value is Total / 10000.0.

best(Action) :-
    findall(Value-Candidate, q(Candidate, Value), Pairs),
    sort(1, @>=, Pairs, [_-Action|_]).

after(Goal) :-
    rrl_after:Goal.

rrl_supposed(Action, Module, Fact) :-
    lists:member(Module, [user, rrl_after]),
    move_fact(Action, Fact).
rrl_supposed(Action, rrl_after, Fact) :-
    after_fact(Action, Fact).

rrl_total(Action, Total) :-
    \+ ( current_predicate(forbid/1), forbid(Action) ),
    aggregate_all(sum(Units), rrl_units(Units), Total).

rrl_units(Units) :-
    clause(value(_, Scope, Value), Body),
    distinct(Scope, Scope),
    once(Body),
    Units is floor(Value*10000 + 0.500001).

% A second copy of this file is the world after the move.
rrl_load_again :-
    source_file(rrl_end, File),
    setup_call_cleanup(open(File, read, In, [encoding(utf8)]),
                       load_files(rrl_after:rrl_after, [stream(In)]),
                       system:close(In)).

:- initialization(rrl_load_again).
:- endif.
:- endif.

rrl_end.
