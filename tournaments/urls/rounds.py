from django.urls import path

from tournaments.views.rounds import corrections, knockout, log, postponed, results, seating, steps

ROUND = "t/<slug:slug>/manage/round/<int:number>/"

urlpatterns = [
    path("t/<slug:slug>/manage/rounds/", steps.current_round, name="manage-rounds"),
    path(ROUND, steps.round_page, name="manage-round"),
    path(f"{ROUND}pair/", steps.pair, name="pair-round"),
    path(f"{ROUND}pair-again/", steps.pair_again, name="pair-again"),
    path(f"{ROUND}publish/", steps.publish, name="publish-round"),
    path(f"{ROUND}discard/", steps.discard, name="discard-draft"),
    path(f"{ROUND}take-back/", steps.take_back, name="take-back-round"),
    path(f"{ROUND}pairings/", seating.change_pairings, name="change-pairings"),
    path(f"{ROUND}result/", results.save_result, name="save-result"),
    path(f"{ROUND}news/", results.news, name="round-news"),
    path(f"{ROUND}forfeit/", results.answer_forfeit, name="answer-forfeit"),
    path(f"{ROUND}decide/", knockout.decide_match, name="decide-match"),
    path(f"{ROUND}board/<int:board>/", corrections.board_page, name="manage-board"),
    path("t/<slug:slug>/postponed/", postponed.postponed, name="postponed"),
    path("t/<slug:slug>/manage/postponed/", postponed.manage_postponed, name="manage-postponed"),
    path("t/<slug:slug>/manage/log/", log.log_page, name="log"),
    path("t/<slug:slug>/manage/log/<int:line>/undo/", log.undo, name="undo-result"),
    path("t/<slug:slug>/corrections/", log.public_corrections, name="corrections"),
]
