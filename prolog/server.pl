:- module(rrl_server,
          [ reply/2,                    % +GoalText, -Json
            refuse/2,                   % +Format, +Arguments
            error_text/2                % +Error, -Text
          ]).

/** <module> The one door between Python and Prolog

Python sends a goal as text, and gets JSON back. So neither side holds the other's terms.
*/

:- if(exists_source(library(json))).
:- autoload(library(json), [json_write_dict/3]).
:- else.
:- autoload(library(http/json), [json_write_dict/3]).
:- endif.

%!  reply(+GoalText, -Json) is det.
%
%   Calls the goal with one more argument, its answer. Json is [Status, Answer], where Status is
%   "ok", "refused" (the user's mistake), "interrupted" or "fault" (ours). An answer of
%   numbers(Lists) or texts(Lists) is written the quick way. The first holds only numbers and null,
%   and the second also strings that Prolog wrote with quotes.

reply(GoalText, Json) :-
    catch(answer(GoalText, Json), Error, failure(Error, Json)).

answer(GoalText, Json) :-
    term_string(Goal, GoalText),
    (   call(Goal, Answer)
    ->  answer_json(Answer, Json)
    ;   throw(error(determinism_error(Goal, det, fail, property_declaration), _))
    ).

answer_json(Answer, "[\"ok\",null]") :-
    var(Answer),
    !.
answer_json(numbers(Lists), Json) :-
    !,
    format(string(Json), '["ok",~w]', [Lists]).
answer_json(texts(Lists), Json) :-
    !,
    format(string(Json), '["ok",~q]', [Lists]).
answer_json(Answer, Json) :-
    json([ok, Answer], Json).

failure(refused(Text), Json) :-
    !,
    json([refused, Text], Json).
failure(error(resource_error(_), _), Json) :-
    !,
    json([refused, "the input is too large: Prolog's stacks are full, at 512 MB"], Json).
failure(error(signal(int, _), _), Json) :-
    !,
    json([interrupted, ""], Json).
failure(Error, Json) :-
    error_text(Error, Text),
    json([fault, Text], Json).

json(Term, Json) :-
    with_output_to(string(Json), json_write_dict(current_output, Term, [width(0)])).

%!  refuse(+Format, +Arguments)
%
%   Ends the request with a message for the user.

refuse(Format, Arguments) :-
    format(string(Text), Format, Arguments),
    throw(refused(Text)).

%!  error_text(+Error, -Text) is det.
%
%   Text is SWI-Prolog's own message for Error, on one line.

error_text(refused(Text), Text) :-
    !.
error_text(error(existence_error(procedure, Qualified), _), Text) :-
    !,
    strip_module(Qualified, _, Indicator),
    format(string(Text), "unknown predicate ~q", [Indicator]).
error_text(error(resource_error(_), _), "it ran out of memory") :-
    !.
error_text(Error, Text) :-
    (   Error = error(Formal, _)
    ->  Message = error(Formal, _)
    ;   Message = format("it threw ~q", [Error])
    ),
    phrase(prolog:translate_message(Message), Lines),
    with_output_to(string(Printed), print_message_lines(current_output, '', Lines)),
    normalize_space(string(Text), Printed).
