:- module(rrl_theory,
          [ create_theory/5,            % +Theory, +Tables, +Fluents, +Sources, -Overruled
            destroy_theory/2,           % +Theory, -Nothing
            after_module/2,             % ?Theory, ?AfterModule
            table_fact/4,               % ?Theory, ?Head, ?Keys, ?Values
            fluent/2,                   % ?Theory, ?Name/Arity
            action_kind/2,              % ?Theory, ?Name/Arity
            written_action/3,           % +Theory, -Action, -Place
            add_fluent/2,               % +Theory, +[Name, Arity]
            declare/2,                  % +Theory, +Name/Arity
            is_vocabulary/2,            % +Theory, +Head
            bias_clause/4,              % ?Theory, ?Head, ?Body, ?Place
            background_clause/5,        % +Theory, ?Head, ?Body, ?Names, ?Place
            add_background/5,           % +Theory, +Head, +Body, +Names, +Place
            remove_background/2,        % +Theory, +Head
            template/4,                 % ?Theory, ?Literal, ?Words, ?Place
            operators/2,                % +Theory, -Operators
            replaces_world/2,           % ?Theory, ?Name/Arity
            tables_see_actions/1,       % ?Theory
            table_reads/3,              % ?Theory, ?Fluent, ?Tabled
            tabled/2,                   % ?Theory, ?Name/Arity
            holds_model/1,              % +Theory
            is_untrusted/2,             % +Theory, +Place
            bias_declaration/3,         % +Theory, ?Declaration, -Place
            declared_test/2,            % +Declaration, -Test
            theory_predicate/2,         % +Theory, ?Name/Arity
            is_own/2,                   % +Module, +Goal
            runnable_body/5,            % +Theory, +Module, +Place, +Body, -Runnable
            at_place/2                  % +Place, :Goal
          ]).

/** <module> A domain's vocabulary and background, in modules of their own

A theory is two modules with the same clauses. In one the facts describe the state, and in the
other the afterstate, so after/1 is a plain call from the first to the second. Neither inherits
from `user`, and so neither sees another agent.

The clauses as they were written are kept here, to be read and saved. The modules hold their
translations, which are all that runs.
*/

:- use_module(server).
:- use_module(source).
:- use_module(guard).
:- use_module(limits).
:- use_module(builtins).
:- use_module(hoisting).
:- use_module(table_clauses).
:- reexport(calls).
:- reexport(translation).
:- autoload(background, [add_sources/4]).
:- autoload(directives, [run_directives/2]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- autoload(library(occurs), [contains_var/2]).

:- meta_predicate at_place(+, 0).

:- dynamic
    after_module/2,
    table_fact/4,                       % a predicate that reads a C world's tables
    fluent/2,                           % a predicate whose facts are asserted for each example
    action_kind/2,                      % a fluent that only ever holds as the current action
    own/3,                              % Name, Arity, Module: see is_own/2
    bias_clause/4,
    template/4,                         % a says/2 sentence template
    test_place/3,                       % Theory, the literals of a model's test, Place
    operator/2,
    replaces_world/2,                   % a predicate of the world that a later source redefines
    untrusted_file/2,
    tabled/2,
    tables_see_actions/1,               % some tabled predicate depends on the action
    table_reads/3.                      % a tabled predicate depends on this fluent

%!  create_theory(+Theory, +Tables, +Fluents, +Sources, -Overruled) is det.
%
%   Creates a theory's modules and loads its sources. Tables are fact(Name, Keys, Values), as
%   table_clause/4 has them. Fluents is [OfStates, OfActions, AreComplete], where the first two list
%   the [Name, Arity] of facts that are asserted instead. add_sources/4 describes the rest.

create_theory(Theory, Tables, Fluents, Sources, Overruled) :-
    atom_concat(Theory, '_after', After),
    assertz(after_module(Theory, After)),
    dynamic(Theory:'$written'/4),
    forall(member(Module, [Theory, After]),
           ( set_module(Module:base(system)),
             assertz(Module:(after(Goal) :- After:Goal))
           )),
    maplist(add_table(Theory), Tables),
    Fluents = [StateFluents, Actions, AreComplete],
    maplist(add_fluent(Theory), StateFluents),
    maplist(add_fluent(Theory), Actions),
    forall(( member([Text, Arity], Actions), \+ memberchk([Text, Arity], StateFluents) ),
           ( atom_string(Name, Text), assertz(action_kind(Theory, Name/Arity)) )),
    add_sources(Theory, Sources, Directives, Overruled),
    declare_world(Theory),
    forall(background_clause(Theory, Head, _, _, Place), declare_at(Theory, Place, Head)),
    ( AreComplete == true -> true ; declare_rare_facts(Theory) ),
    define_background(Theory),
    forall(( bias_clause(Theory, Head, Body, Place), is_untrusted(Theory, Place) ),
           check_declaration(Theory, Head, Body, Place)),
    record_table_dependencies(Theory, StateFluents),
    ( Directives == [] -> true ; run_directives(Theory, Directives) ).

%!  destroy_theory(+Theory, -Nothing) is det.
%
%   Empties a theory's modules. SWI-Prolog cannot free a module, so Python reuses the name.

destroy_theory(Theory, _) :-
    forall(theory_module(Theory, Module), empty_module(Module)),
    forall(theory_module(Theory, Module), retractall(own(_, _, Module))),
    forall(member(Fact, [ after_module(Theory, _), table_fact(Theory, _, _, _), fluent(Theory, _),
                          bias_clause(Theory, _, _, _), action_kind(Theory, _),
                          test_place(Theory, _, _),
                          template(Theory, _, _, _), operator(Theory, _), replaces_world(Theory, _),
                          untrusted_file(Theory, _), tabled(Theory, _), tables_see_actions(Theory),
                          table_reads(Theory, _, _)
                        ]),
           retractall(Fact)).

empty_module(Module) :-
    abolish_module_tables(Module),
    findall(Head, current_predicate(_, Module:Head), Heads),
    % SWI-Prolog 9.0 crashes in untable/1 if the predicate's '$wrap$' helper has gone before it.
    forall(( member(Head, Heads),
             \+ predicate_property(Module:Head, imported_from(_)),
             predicate_property(Module:Head, tabled),
             functor(Head, Name, Arity)
           ),
           untable(Module:Name/Arity)),
    forall(member(Head, Heads), remove_predicate(Module, Head)).

remove_predicate(Module, Head) :-
    (   predicate_property(Module:Head, imported_from(_))
    ->  redefine_system_predicate(Module:Head)
    ;   ( predicate_property(Module:Head, dynamic) -> retractall(Module:Head) ; true ),
        redefine_system_predicate(Module:Head),
        unshadow_library(Module, Head)
    ).

%   Until a removed predicate's clauses are collected, a call to it does not autoload the library's
%   predicate of that name. Importing that one and removing it again leaves no trace of the first.
unshadow_library(Module, Head) :-
    (   predicate_property(Module:Head, autoload(_)),
        predicate_property(Module:Head, defined)
    ->  redefine_system_predicate(Module:Head)
    ;   true
    ).

theory_module(Theory, Module) :-
    after_module(Theory, After),
    member(Module, [Theory, After]).

		 /*******************************
		 *          VOCABULARY          *
		 *******************************/

%!  declare(+Theory, +Indicator) is det.
%
%   Makes the predicate one of the theory's own, and dynamic. It overrides a system predicate of the
%   same name, so a domain may have a close/1.

declare(Theory, Name/Arity) :-
    (   own(Name, Arity, Theory)
    ->  true
    ;   reserved(Name/Arity, Owner)
    ->  term_text(Name/Arity, Text),
        stop("~w cannot be redefined: ~w", [Text, Owner])
    ;   functor(Head, Name, Arity),
        forall(theory_module(Theory, Module),
               (   (   predicate_property(Module:Head, dynamic),
                       predicate_property(Module:Head, implementation_module(Module))
                   ->  true
                   ;   redefine_system_predicate(Module:Head),
                       dynamic(Module:Name/Arity)
                   ),
                   assertz(own(Name, Arity, Module))
               ))
    ).

declare_at(Theory, Place, Head) :-
    functor(Head, Name, Arity),
    ( own(Name, Arity, Theory) -> true ; at_place(Place, declare(Theory, Name/Arity)) ).

%!  is_own(+Module, +Goal) is semidet.
%!  theory_predicate(+Theory, ?Indicator) is nondet.
%
%   A theory's own predicates are its facts, its actions and its background.

is_own(Module, Goal) :-
    functor(Goal, Name, Arity),
    own(Name, Arity, Module),
    !.

theory_predicate(_, after/1).
theory_predicate(Theory, Name/Arity) :-
    own(Name, Arity, Theory).

add_table(Theory, fact(Name, Keys, Values)) :-
    table_clause(Name, Keys-Values, 0, (Head :- _)),
    declare_at(Theory, Name, Head),
    after_module(Theory, After),
    forall(member(Phase-Module, [0-Theory, 1-After]),
           ( table_clause(Name, Keys-Values, Phase, Clause), assertz(Module:Clause) )),
    assertz(table_fact(Theory, Head, Keys, Values)).

%!  add_fluent(+Theory, +Kind) is det.
%
%   Declares Kind, a [Name, Arity], as a predicate whose facts change from example to example.

add_fluent(Theory, [NameText, Arity]) :-
    atom_string(Name, NameText),
    (   fluent(Theory, Name/Arity)
    ->  true
    ;   catch(declare(Theory, Name/Arity),
              stopped(Cause),
              refuse("a fact or an action needs another name, as ~w", [Cause])),
        assertz(fluent(Theory, Name/Arity))
    ).

%!  is_vocabulary(+Theory, +Head) is semidet.
%
%   The domain supplies Head's predicate, as a table or a fluent.

is_vocabulary(Theory, Head) :-
    functor(Head, Name, Arity),
    functor(General, Name, Arity),
    (   table_fact(Theory, General, _, _)
    ;   fluent(Theory, Name/Arity)
    ),
    !.

%!  written_action(+Theory, -Action, -Place) is nondet.
%
%   Action is in the head of a clause of action/1 or step/4, or else such a clause of action/1 gets
%   it from a list or a table that is written out, as in `action(A) :- shift(A, _)`.

written_action(Theory, Action, Place) :-
    member(Head, [action(Action), step(Action, _, _, _)]),
    background_clause(Theory, Head, Body, _, Place),
    (   var(Action),
        Head = action(_)
    ->  written_value(Theory, 4, Body, Action),
        functor(Action, Name, Arity),
        functor(General, Name, Arity),
        \+ background_clause(Theory, General, _, _, _),
        \+ reserved(Name/Arity, _)
    ;   callable(Action)
    ).

written_value(Theory, Depth, Body, Variable) :-
    Depth > 0,
    callable(Body),
    contains_var(Variable, Body),
    (   memberchk(Body, [(Left, Right), (Left ; Right), (Left -> Right)])
    ->  ( written_value(Theory, Depth, Left, Variable) ; written_value(Theory, Depth, Right, Variable) )
    ;   (   Body = (Term = Term),
            Inner = true
        ;   Body = member(Element, List),
            is_list(List),
            member(Element, List),
            Inner = true
        ;   background_clause(Theory, Body, Inner, _, _)
        ),
        Less is Depth - 1,
        ( var(Variable) -> written_value(Theory, Less, Inner, Variable) ; callable(Variable) )
    ).

%   Declares a Prolog world's fluents and actions, so that its clauses may call them.
declare_world(Theory) :-
    forall(( \+ \+ background_clause(Theory, start(_), _, _, _),
             (   background_clause(Theory, fluent(Name/Arity), true, _, Place)
             ;   written_action(Theory, Action, Place),
                 functor(Action, Name, Arity)
             ;   Name/Arity = chosen/1,
                 background_clause(Theory, concurrent(_), _, _, Place)
             ),
             atom(Name),
             integer(Arity),
             between(0, 64, Arity)
           ),
           at_place(Place, declare(Theory, Name/Arity))).

%   Random play may have missed some kinds of fact. So an undefined predicate in the user's bias is
%   taken for one, unless it looks like a misspelling. `rrl check` reports it if it never holds.
declare_rare_facts(Theory) :-
    findall(Name/Arity,
            ( bias_clause(Theory, Head, _, Place),
              declared_test(Head, Goal),
              \+ is_untrusted(Theory, Place),
              called(Theory, Goal, Called),
              \+ is_own(Theory, Called),
              \+ predicate_property(Theory:Called, visible),
              functor(Called, Name, Arity),
              \+ reserved(Name/Arity, _),
              \+ ( own(Known, _, Theory), ( Known == Name ; dwim_match(Known, Name) ) )
            ),
            Rare),
    maplist(declare(Theory), Rare).

		 /*******************************
		 *          BACKGROUND          *
		 *******************************/

%!  background_clause(+Theory, ?Head, ?Body, ?Names, ?Place) is nondet.
%!  add_background(+Theory, +Head, +Body, +Names, +Place) is det.
%!  remove_background(+Theory, +Head) is det.
%
%   The background's clauses as they were written, with their variables' names and File:Line. They
%   are stored in the theory's module, so that their indexes are freed with it.

background_clause(Theory, Head, Body, Names, Place) :-
    Theory:'$written'(Head, Body, Names, Place).

add_background(Theory, Head, Body, Names, Place) :-
    assertz(Theory:'$written'(Head, Body, Names, Place)).

remove_background(Theory, Head) :-
    retractall(Theory:'$written'(Head, _, _, _)).

%!  holds_model(+Theory) is semidet.
%!  is_untrusted(+Theory, +Place) is semidet.
%
%   Some source of the theory, or the one that Place is in, comes from a model file.

holds_model(Theory) :-
    untrusted_file(Theory, _),
    !.

is_untrusted(Theory, File:_) :-
    untrusted_file(Theory, File),
    !.

%!  operators(+Theory, -Operators) is det.
%
%   Operators are the op/3 terms that the theory's sources have declared.

operators(Theory, Operators) :-
    findall(Operator, operator(Theory, Operator), Operators).

%   A predicate of a reused module may have garbage from its earlier life. SWI-Prolog 9.0 frees that
%   twice, and crashes, if the predicate is then tabled. Adding and removing a clause makes the
%   collector visit the predicate first.
collect_garbage_of_tabled(Theory) :-
    forall(( tabled(Theory, Name/Arity), theory_module(Theory, Module), functor(Head, Name, Arity) ),
           ( assertz(Module:Head), retractall(Module:Head) )),
    ( tabled(Theory, _) -> garbage_collect_clauses ; true ).

define_background(Theory) :-
    collect_garbage_of_tabled(Theory),
    forall(( tabled(Theory, Indicator), theory_module(Theory, Module) ),
           table(Module:Indicator)),
    forall(( background_clause(Theory, Head, Body, _, Place), theory_module(Theory, Module) ),
           (   Body == true
           ->  assertz(Module:Head)
           ;   runnable_body(Theory, Module, Place, Body, Runnable),
               at_place(Place, define_clause(Module, background, (Head :- Runnable)))
           )).

%!  runnable_body(+Theory, +Module, +Place, +Body, -Runnable) is det.
%
%   Translates a clause's body. If Place is in a model file, it may call only the listed built-ins.

runnable_body(Theory, Module, Place, Body, Runnable) :-
    ( is_untrusted(Theory, Place) -> Allowed = listed ; Allowed = any ),
    at_place(Place, translated(Theory, Module, Allowed, Body, Runnable)).

check_declaration(Theory, Head, Body, Place) :-
    runnable_body(Theory, Theory, Place, Body, _),
    forall(declared_test(Head, Test), must_be_allowed(Theory, Test, Place)).

%!  declared_test(+Declaration, -Test) is semidet.
%
%   Test is the goal that a declaration of the bias, such as rmode/1, offers.

declared_test(Declaration, Test) :-
    (   subsumes_term(rmode(_:_), Declaration),
        Declaration = rmode(Limit:Test),
        integer(Limit)
    ->  true
    ;   member(Declaration, [rmode(Test), root(Test), scope(Test), feature(Test), lookahead(_, Test)])
    ).

%   Tabled answers that depend on the state alone can be kept from one of its actions to the next.
record_table_dependencies(Theory, StateFluents) :-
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

%!  at_place(+Place, :Goal) is semidet.
%
%   Calls Goal once. If it goes wrong, the request is refused with Place and the cause.

at_place(Place, Goal) :-
    outcome(Goal, Outcome),
    (   string(Outcome)
    ->  refuse("~w: ~w", [Place, Outcome])
    ;   Outcome == succeeded
    ).

%!  bias_declaration(+Theory, ?Declaration, -Place) is nondet.
%
%   Enumerates the bias's declarations. One may be a rule, whose body can use the background.

bias_declaration(Theory, Declaration, Place) :-
    bias_clause(Theory, Declaration, Body, Place),
    (   Body == true
    ->  true
    ;   runnable_body(Theory, Theory, Place, Body, Runnable),
        at_place(Place, ( findall(Declaration, Theory:Runnable, Found), must_be_writable(Found) )),
        member(Declaration, Found)
    ),
    (   misdeclared(Declaration, Wanted)
    ->  functor(Declaration, Name, Arity),
        refuse("~w: ~q needs ~w", [Place, Name/Arity, Wanted])
    ;   true
    ).

misdeclared(max_lookahead(Depth), "a whole number that is not negative") :-
    \+ ( integer(Depth), Depth >= 0 ).
misdeclared(follow_ups(Choice), "true or false") :-
    Choice \== true,
    Choice \== false.
misdeclared(auto_lookahead(_, Variables), "a list of variables after its literal") :-
    \+ is_list(Variables).
