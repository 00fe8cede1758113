:- module(rrl_ace_settings,
          [ checked_settings/4,         % +Theory, +SettingsName, -Task, -Notes
            setting/4                   % +Theory, +Name, +Default, -Value
          ]).

/** <module> ACE's settings: those that rrl reads, those that do not matter, and those that it refuses
*/

:- use_module('../core/server').
:- use_module('../core/source').
:- use_module('../core/theory').
:- use_module(library(lists)).
:- autoload(library(occurs), [sub_term/2]).

%!  setting(+Theory, +Name, +Default, -Value) is det.

setting(Theory, Name, Default, Value) :-
    Head =.. [Name, Found],
    (   background_clause(Theory, Head, true, _, _)
    ->  Value = Found
    ;   Value = Default
    ).

%!  checked_settings(+Theory, +SettingsName, -Task, -Notes) is det.
%
%   Refuses a setting that would change the task. Task is "classify", "regression", or null if the
%   settings do not say. Notes name each other fact of that file that nothing uses.

checked_settings(Theory, SettingsName, Task, Notes) :-
    forall(( background_clause(Theory, Head, _, _, Place), unsupported(Head, Feature), \+ is_used(Theory, Head) ),
           ( functor(Head, Name, Arity),
             refuse("~w: ~q asks for ~w, which rrl does not support", [Place, Name/Arity, Feature])
           )),
    forall(( background_clause(Theory, Head, true, _, Place), bad_value(Head, Wanted) ),
           refuse("~w: ~q needs ~w", [Place, Head, Wanted])),
    findall(Place, background_clause(Theory, euclid(_, _), _, _, Place), Targets),
    (   Targets = [_, Second|_]
    ->  refuse("~w: a second euclid/2 asks for several targets; fit each with --predict", [Second])
    ;   setting(Theory, tilde_mode, none, Mode),
        mode_task(Mode, Found)
    ->  Task = Found
    ;   Targets = [_]
    ->  Task = "regression"
    ;   Task = null
    ),
    findall(Name/Arity-Note,
            ( background_clause(Theory, Head, true, _, File:Line),
              atom_string(File, SettingsName),
              functor(Head, Name, Arity),
              \+ known(Name),
              \+ is_used(Theory, Head),
              format(string(Note), "~w:~w: rrl does not use the setting ~q", [File, Line, Name/Arity])
            ),
            Pairs),
    sort(1, @<, Pairs, Distinct),
    findall(Note, member(_-Note, Distinct), Notes).

bad_value(minimal_cases(Count), "a whole number that is not negative") :-
    \+ ( integer(Count), Count >= 0 ).
bad_value(classes(Classes), "a list of classes") :-
    \+ ( is_list(Classes), ground(Classes) ).

mode_task(Mode, Task) :-
    atom(Mode),
    memberchk(Mode-Task, [classify-"classify", regression-"regression", regress-"regression"]).

unsupported(Head, Feature) :-
    (   Head = tilde_mode(Mode)
    ->  \+ mode_task(Mode, _),
        format(string(Feature), "the mode ~q", [Mode])
    ;   Head = exhaustive_lookahead(Depth)
    ->  Depth \== 0,
        Feature = "a lookahead for every pair of modes (but see follow_ups/1)"
    ;   functor(Head, Name, Arity),
        memberchk(Name/Arity-Feature,
                  [ leave_out/1-"a test set of its own (but see --holdout and --folds)",
                    validation_set/1-"a validation set",
                    constraint/2-"constraints on tests",
                    aggregate_condition/_-"aggregates that refine themselves",
                    warmode/1-"modes that name types (but see rmode/1 and type/1)",
                    hierarchy/1-"a hierarchy of classes"
                  ])
    ).

%   These are read, or else concern only ACE's output, speed, or details of its own search.
known(Name) :-
    memberchk(Name,
              [ predict, classes, euclid, minimal_cases, tilde_mode, typed_language, to_be_discretized,
                accuracy, confidence_level, discretization, discretize, execute, exhaustive_lookahead,
                ftest, heuristic, load, m_estimate, minfreq, output_options,
                query_batch_size, random_seed, report_timings, resume, sampling_strategy, talking,
                tilde_rst_optimization, use_packs, write_predictions
              ]).

%   Some clause or declaration mentions the predicate, so it is the user's own.
is_used(Theory, Head) :-
    functor(Head, Name, Arity),
    (   background_clause(Theory, _, Term, _, _),
        Term \== true
    ;   bias_clause(Theory, Declaration, Body, _),
        Term = Declaration-Body
    ),
    sub_term(Part, Term),
    callable(Part),
    functor(Part, Name, Arity),
    !.
