:- module(rrl_theory,
          [ create_theory/5,            % +Theory, +Tables, +Fluents, +Sources, -Nothing
            destroy_theory/2,           % +Theory, -Nothing
            after_module/2,             % ?Theory, ?AfterModule
            table_fact/4,               % ?Theory, ?Head, ?Keys, ?Values
            fluent/2,                   % ?Theory, ?Name/Arity
            add_fluent/2,               % +Theory, +[Name, Arity]
            bias_clause/4,              % ?Theory, ?Head, ?Body, ?Place
            background_clause/5,        % ?Theory, ?Head, ?Body, ?Names, ?Place
            tables_see_actions/1,       % ?Theory
            table_reads/3,              % ?Theory, ?Fluent, ?Tabled
            tabled/2,                   % ?Theory, ?Name/Arity
            bias_declaration/3,         % +Theory, ?Declaration, -Place
            theory_predicate/2,         % +Theory, ?Name/Arity
            at_place/2                  % +Place, :Goal
          ]).

/** <module> A domain's vocabulary and background, in modules of their own

A theory is two modules with the same clauses. In one the facts describe the state, and in the
other the afterstate, so after/1 is a plain call from the first to the second. Neither inherits
from `user`, and so neither sees another agent or the user's init file.
*/

:- use_module(server).
:- use_module(source).
:- use_module(guard).
:- use_module(table_clauses).
:- reexport(calls).
:- autoload(safety, [must_be_safe/3]).
:- autoload(model, [model_background/2, model_world/2]).
:- autoload(library(apply)).
:- autoload(library(lists)).

:- meta_predicate at_place(+, 0).

:- dynamic
    after_module/2,
    table_fact/4,
    fluent/2,
    background_clause/5,
    tabled/2,
    tables_see_actions/1,
    table_reads/3,
    bias_clause/4.

%!  create_theory(+Theory, +Tables, +Fluents, +Sources, -Nothing) is det.
%
%   Tables are fact(Name, Keys, Values), as table_clause/4 has them. Fluents is [OfStates,
%   OfActions]: the [Name, Arity] of facts that are asserted instead.
%   Sources are source(Name, Text, Trust), where Trust is `program` for the
%   user's own files, `model` for a model file and `carried` for the world inside one. A later
%   source replaces the predicates that it defines, and adds to the bias; `bias` replaces that too.

create_theory(Theory, Tables, Fluents, Sources, _) :-
    atom_concat(Theory, '_after', After),
    assertz(after_module(Theory, After)),
    forall(member(Module, [Theory, After]),
           ( set_module(Module:base(system)),
             assertz(Module:(after(Goal) :- After:Goal))
           )),
    maplist(add_table(Theory), Tables),
    Fluents = [StateFluents, Actions],
    maplist(add_fluent(Theory), StateFluents),
    maplist(add_fluent(Theory), Actions),
    foldl(add_source(Theory), Sources, Directives, []),
    declare_world(Theory),
    findall(Name, ( member(source(Name, _, Trust), Sources), untrusted(Trust) ), Strangers),
    sort(Strangers, Distinct),
    maplist(check_safety(Theory), Distinct),
    define_background(Theory),
    note_tables(Theory, StateFluents),
    maplist(run_directive(Theory), Directives).

%   A world's file says which facts it has, and its clauses may then name them.
declare_world(Theory) :-
    forall(( \+ \+ background_clause(Theory, start(_), _, _, _),
             (   background_clause(Theory, fluent(Name/Arity), true, _, _)
             ;   member(Head, [action(Action), step(Action, _, _, _)]),
                 background_clause(Theory, Head, _, _, _),
                 callable(Action),
                 functor(Action, Name, Arity)
             ),
             atom(Name),
             integer(Arity),
             between(0, 64, Arity)
           ),
           at_place(Name/Arity, declare(Theory, Name/Arity))).

untrusted(model).
untrusted(carried).

destroy_theory(Theory, _) :-
    forall(( theory_module(Theory, Module), own_predicate(Module, Head) ),
           ( abolish_module_tables(Module), retractall(Module:Head) )),
    retractall(after_module(Theory, _)),
    retractall(table_fact(Theory, _, _, _)),
    retractall(fluent(Theory, _)),
    retractall(background_clause(Theory, _, _, _, _)),
    retractall(tabled(Theory, _)),
    retractall(tables_see_actions(Theory)),
    retractall(table_reads(Theory, _, _)),
    retractall(bias_clause(Theory, _, _, _)).

theory_module(Theory, Module) :-
    after_module(Theory, After),
    member(Module, [Theory, After]).

own_predicate(Module, Head) :-
    current_predicate(_, Module:Head),
    \+ predicate_property(Module:Head, imported_from(_)),
    predicate_property(Module:Head, dynamic).

%   A theory's names win over the system's, so that a domain may have a close/1.
declare(Theory, Name/Arity) :-
    functor(Head, Name, Arity),
    forall(( theory_module(Theory, Module), \+ own_predicate(Module, Head) ),
           ( redefine_system_predicate(Module:Head), dynamic(Module:Name/Arity) )).

		 /*******************************
		 *          VOCABULARY          *
		 *******************************/

add_table(Theory, fact(Name, Keys, Values)) :-
    after_module(Theory, After),
    forall(member(Phase-Module, [0-Theory, 1-After]),
           ( table_clause(Name, Keys-Values, Phase, Clause), assertz(Module:Clause) )),
    table_clause(Name, Keys-Values, 0, (Head :- _)),
    assertz(table_fact(Theory, Head, Keys, Values)).

add_fluent(Theory, [NameText, Arity]) :-
    atom_string(Name, NameText),
    (   fluent(Theory, Name/Arity)
    ->  true
    ;   assertz(fluent(Theory, Name/Arity)),
        declare(Theory, Name/Arity)
    ).

is_vocabulary(Theory, Head) :-
    functor(Head, Name, Arity),
    functor(General, Name, Arity),
    (   table_fact(Theory, General, _, _)
    ;   fluent(Theory, Name/Arity)
    ),
    !.

		 /*******************************
		 *          BACKGROUND          *
		 *******************************/

add_source(Theory, source(Name, Text, Trust), Directives, Rest) :-
    (   Trust == model
    ->  model_background(source(Name, Text), Items)
    ;   Trust == carried
    ->  model_world(source(Name, Text), Items)
    ;   source_items(Name, Text, Items)
    ),
    (   Trust == bias
    ->  retractall(bias_clause(Theory, _, _, _))
    ;   true
    ),
    partition(is_directive, Items, DirectiveItems, ClauseItems),
    maplist(item_clause(Theory), ClauseItems, Clauses),
    findall(Functor/Arity,
            ( member(clause(Head, _, _, _), Clauses), \+ adds_up(Head), functor(Head, Functor, Arity) ),
            Replaced),
    sort(Replaced, Distinct),
    maplist(forget(Theory), Distinct),
    maplist(remember(Theory), Clauses),
    foldl(directive(Theory, Trust), DirectiveItems, Directives, Rest).

adds_up(prefer(_, _)).
adds_up(avoid(_, _)).
adds_up(forbid(_)).

is_directive(item(Term, _, _)) :-
    (   subsumes_term((:- _), Term)
    ;   subsumes_term((?- _), Term)
    ),
    !.

item_clause(Theory, item(Term, Names, Place), clause(Head, Body, Names, Place)) :-
    (   subsumes_term((_ --> _), Term)
    ->  at_place(Place, dcg_translate_rule(Term, (Head :- Body)))
    ;   subsumes_term((_ :- _), Term)
    ->  Term = (Head :- Body)
    ;   Head-Body = Term-true
    ),
    (   head_fault(Theory, Head, Fault)
    ->  refuse("~w: ~w", [Place, Fault])
    ;   true
    ).

head_fault(_, Head, "a clause must start with a predicate's name") :-
    (   \+ callable(Head)
    ;   Head = _:_
    ;   Head = (_, _)
    ;   Head = (_ => _)
    ),
    !.
head_fault(_, Head, Fault) :-
    functor(Head, Name, Arity),
    misspelling(Name/Arity, Hint),
    format(string(Fault), "~q is not a declaration: ~w", [Name/Arity, Hint]).
head_fault(Theory, Head, Fault) :-
    functor(Head, Name, Arity),
    (   is_vocabulary(Theory, Head)
    ->  Owner = "the domain supplies it"
    ;   memberchk(Name/Arity, [after/1, value/3, q/2, best/1])
    ->  Owner = "models use that name"
    ),
    format(string(Fault), "~q cannot be redefined: ~w", [Name/Arity, Owner]).

misspelling(rmode/Arity, "put brackets around a test of several literals") :-
    Arity > 1.
misspelling(Name/1, Hint) :-
    member(Name-Right, [rmodes-rmode, scopes-scope, lookaheads-lookahead]),
    format(string(Hint), "write ~w", [Right]).

forget(Theory, Name/Arity) :-
    functor(General, Name, Arity),
    retractall(background_clause(Theory, General, _, _, _)).

remember(Theory, clause(Head, Body, Names, Place)) :-
    (   bias_head(Head)
    ->  assertz(bias_clause(Theory, Head, Body, Place))
    ;   adds_up(Head),
        background_clause(Theory, OldHead, OldBody, _, _),
        (OldHead :- OldBody) =@= (Head :- Body)
    ->  true
    ;   assertz(background_clause(Theory, Head, Body, Names, Place))
    ).

bias_head(type(_)).
bias_head(rmode(_)).
bias_head(root(_)).
bias_head(scope(_)).
bias_head(feature(_)).
bias_head(lookahead(_, _)).
bias_head(max_lookahead(_)).
bias_head(follow_ups(_)).

%   Declarations take effect now. Other directives wait until the clauses are there.
directive(Theory, Trust, item(Term, _, Place), Directives, Rest) :-
    arg(1, Term, Goal),
    (   nonvar(Goal),
        declaration(Goal, Theory, Place)
    ->  Directives = Rest
    ;   untrusted(Trust)
    ->  refuse("~w: a model file may not run directives", [Place])
    ;   ( is_list(Goal) ; callable(Goal), functor(Goal, Load, _), loads_file(Load) ),
        \+ subsumes_term(ensure_loaded(library(_)), Goal)
    ->  refuse("~w: rrl does not load one file from another; give each with --background", [Place])
    ;   sub_term(Part, Goal),
        ( Part == halt ; subsumes_term(halt(_), Part) )
    ->  refuse("~w: halt would end rrl itself; remove it", [Place])
    ;   Directives = [Place-Goal|Rest]
    ).

loads_file(consult).
loads_file(include).
loads_file(ensure_loaded).
loads_file(load_files).

declaration(encoding(_), _, _).
declaration(discontiguous(_), _, _).
declaration(module(_, _), _, _).
declaration(dynamic(Specification), Theory, Place) :-
    forall(indicator(Specification, Place, Indicator), declare(Theory, Indicator)).
declaration(table(Specification), Theory, Place) :-
    forall(indicator(Specification, Place, Indicator), assertz(tabled(Theory, Indicator))).

indicator(Specification, Place, Name/Arity) :-
    (   is_list(Specification)
    ->  Parts = Specification
    ;   conjuncts(Specification, Parts)
    ),
    member(Part, Parts),
    (   ground(Part),
        Part = Name/Arity,
        atom(Name),
        integer(Arity),
        between(0, 64, Arity)
    ->  true
    ;   refuse("~w: expected Name/Arity, not ~q", [Place, Part])
    ).

check_safety(Theory, Source) :-
    findall(Place-Body,
            ( (   background_clause(Theory, _, Body, _, Place)
              ;   bias_clause(Theory, _, Body, Place)
              ),
              Body \== true,
              Place = Source:_
            ),
            Bodies),
    must_be_safe(Theory, Bodies, _).

define_background(Theory) :-
    forall(( background_clause(Theory, Head, _, _, Place), functor(Head, Name, Arity) ),
           at_place(Place, declare(Theory, Name/Arity))),
    forall(( tabled(Theory, Indicator), theory_module(Theory, Module) ),
           table(Module:Indicator)),
    forall(( background_clause(Theory, Head, Body, _, Place), theory_module(Theory, Module) ),
           ( runnable(Theory, Body, Runnable),
             at_place(Place, assertz(Module:(Head :- Runnable)))
           )).

%   Answers that depend on the state alone can be kept from one of its actions to the next.
note_tables(Theory, StateFluents) :-
    forall(( tabled(Theory, Tabled/Width),
             functor(Table, Tabled, Width),
             reachable(Theory, Table, Called),
             fluent(Theory, Fluent),
             ( memberchk(Fluent, Called) -> true ; memberchk(call/_, Called) )
           ),
           assertz(table_reads(Theory, Fluent, Tabled/Width))),
    (   tabled(Theory, Name/Arity),
        functor(Head, Name, Arity),
        reachable(Theory, Head, Reached),
        member(Used/UsedArity, Reached),
        (   memberchk(Used, [after, call])
        ;   fluent(Theory, Used/UsedArity),
            atom_string(Used, Text),
            \+ memberchk([Text, UsedArity], StateFluents)
        )
    ->  assertz(tables_see_actions(Theory))
    ;   true
    ).

%   A directive runs once. What it adds to the theory then becomes background like any other, so
%   that the afterstate, the compiler and a saved model have it too.
run_directive(Theory, Place-Goal) :-
    after_module(Theory, After),
    (   subsumes_term(use_module(_), Goal)
    ;   subsumes_term(use_module(_, _), Goal)
    ),
    !,
    forall(member(Module, [Theory, After]), must_succeed(Place, Module:Goal)).
run_directive(Theory, Place-Goal) :-
    findall(Head-Stamp, generation(Theory, Head, Stamp), Before),
    must_succeed(Place, Theory:Goal),
    forall(( generation(Theory, Head, Stamp), \+ memberchk(Head-Stamp, Before) ),
           adopt(Theory, Head, Place)).

generation(Theory, Head, Stamp) :-
    own_predicate(Theory, Head),
    predicate_property(Theory:Head, last_modified_generation(Stamp)).

adopt(Theory, Head, Place) :-
    after_module(Theory, After),
    functor(Head, Name, Arity),
    forget(Theory, Name/Arity),
    retractall(After:Head),
    forall(clause(Theory:Head, Body),
           ( mapsubterms(plain_after(After), Body, Plain),
             assertz(background_clause(Theory, Head, Plain, [], Place)),
             assertz(After:(Head :- Body))
           )).

plain_after(After, Qualified, after(Goal)) :-
    subsumes_term(After:_, Qualified),
    Qualified = After:Goal.

must_succeed(Place, Goal) :-
    (   at_place(Place, Goal)
    ->  true
    ;   refuse("~w: the directive failed", [Place])
    ).

at_place(Place, Goal) :-
    outcome(Goal, Outcome),
    (   string(Outcome)
    ->  refuse("~w: ~w", [Place, Outcome])
    ;   Outcome == succeeded
    ).

%!  bias_declaration(+Theory, ?Declaration, -Place) is nondet.
%
%   A declaration may be a rule, whose body can use the background.

bias_declaration(Theory, Declaration, Place) :-
    bias_clause(Theory, Declaration, Body, Place),
    (   Body == true
    ->  true
    ;   at_place(Place, findall(Declaration, Theory:Body, Found)),
        member(Declaration, Found)
    ).

%!  theory_predicate(+Theory, ?Indicator) is nondet.

theory_predicate(Theory, Name/Arity) :-
    own_predicate(Theory, Head),
    functor(Head, Name, Arity),
    \+ sub_atom(Name, 0, _, _, $).
