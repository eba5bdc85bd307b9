"""The state of one review: the current queue, the undo history, and the publishing of reports."""

import itertools
import logging
import threading
from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from grader import report
from grader.cohort.store import ResultStore
from grader.errors import InputError
from grader.report.causes import Fault
from grader.results import CriterionResult
from grader.scoring.overrides import STALE_CODE, Decision, DecisionVerdict, build_decision
from grader.web.review.items import ReviewQueue, compute_item_version, format_item_key

PUBLISH_DELAY_SECONDS = 0.5  # lets the next page load first, and merges decisions made in quick succession

logger = logging.getLogger(__name__)


class Outcome(NamedTuple):
    """What the tutor chose: either `verdict` or `points`."""

    verdict: DecisionVerdict | None
    points: float | None
    comment: str


class Action(NamedTuple):
    """One entry of the undo history."""

    id: int
    outcome: Outcome
    items: list[Fault]  # as they were before the action
    versions: list[str]  # of each item after the action
    skipped_count: int  # items that were omitted because they had changed since the page was loaded


class ReviewSession:
    """Thread-safe. Decisions are durable when a method returns; a background thread then updates the reports."""

    def __init__(self, store: ResultStore, on_wait: Callable[[str], None] = lambda _: None) -> None:
        self.store = store
        self.history: list[Action] = []
        self.viewed_keys: set[str] = set()
        self.publish_error = ""
        self._on_wait = on_wait
        self._queue = ReviewQueue(store.read_results())
        self._action_ids = itertools.count(1)
        self._lock = threading.RLock()
        self._needs_publish, self._closing = threading.Event(), threading.Event()
        self._is_dirty = True  # the last review may have been killed before it published
        self._needs_publish.set()
        self._publisher = threading.Thread(target=self._publish_until_closed, daemon=True)
        self._publisher.start()

    def get_queue(self) -> ReviewQueue:
        with self._lock:
            if (results := self.store.read_results()) is not self._queue.results:
                self._queue = ReviewQueue(results, self._queue)
            return self._queue

    def decide_items(self, versions_by_key: dict[str, str], outcome: Outcome) -> bool:
        """Apply `outcome` to each item that still has its version. If the first has not, only return False."""
        with self._lock:
            items = self._find_unchanged_items(versions_by_key)
            if not items or format_item_key(items[0]) != next(iter(versions_by_key)):
                return False
            self.record_decisions(
                [build_decision(*item[:3], c, **outcome._asdict()) for item in items for c in item.criteria]
            )
            queue = self.get_queue()
            versions = [compute_item_version(queue.find_item(format_item_key(item)) or item) for item in items]
            skipped_count = len(versions_by_key) - len(items)
            self.history.append(Action(next(self._action_ids), outcome, items, versions, skipped_count))
            return True

    def undo_action(self, action_id: int) -> Fault | None:
        """Restore the items of an action that have not changed since, and return the first, if there is one."""
        with self._lock:
            if not (action := next((each for each in self.history if each.id == action_id), None)):
                return None
            versions_by_key = dict(zip(map(format_item_key, action.items), action.versions, strict=True))
            unchanged_keys = set(map(format_item_key, self._find_unchanged_items(versions_by_key)))
            items = [item for item in action.items if format_item_key(item) in unchanged_keys]
            if items:
                self.record_decisions([_build_inverse_decision(item, c) for item in items for c in item.criteria])
            self.history = [each for each in self.history if each is not action]
            return items[0] if items else None

    def record_decisions(self, decisions: Sequence[Decision]) -> None:
        self.store.record_decisions(decisions)
        self._is_dirty = True
        self._needs_publish.set()

    def find_next_item(self, similar_items: Sequence[Fault]) -> Fault | None:
        """Return the pending item to show next: an unviewed one, from `similar_items` if possible."""
        queue = self.get_queue()
        for candidate in itertools.chain(similar_items, queue.iter_items()):
            key = format_item_key(candidate)
            if key not in self.viewed_keys and (item := queue.find_item(key)) and item.criterion.needs_decision:
                return item
        self.viewed_keys.clear()  # only skipped items remain, so start another pass
        return next(queue.iter_items(), None)

    def close(self) -> None:
        """Return once the reports include every decision, which may mean waiting for a regrade."""
        self._closing.set()
        self._needs_publish.set()
        self._publisher.join()

    def _find_unchanged_items(self, versions_by_key: dict[str, str]) -> list[Fault]:
        queue = self.get_queue()
        items = ((queue.find_item(key), version) for key, version in versions_by_key.items())
        return [item for item, version in items if item and compute_item_version(item) == version]

    def _publish_until_closed(self) -> None:
        while self._is_dirty or not self._closing.is_set():
            self._needs_publish.wait()
            self._closing.wait(PUBLISH_DELAY_SECONDS)
            self._needs_publish.clear()
            if self._is_dirty:
                self._is_dirty = False
                self._publish_reports()

    def _publish_reports(self) -> None:
        try:
            self.store.publish(report, self._on_wait)
            self.publish_error = ""
        except Exception as error:  # the thread must survive, so that the next decision retries
            self.publish_error = str(error) or type(error).__name__
            logger.error("The reports were not updated: %s", error, exc_info=not isinstance(error, InputError))


def _build_inverse_decision(item: Fault, criterion: CriterionResult) -> Decision:
    """Return the decision that restores the override that `criterion` has, or removes any if it has none."""
    if not (override := criterion.override):
        return build_decision(*item[:3], criterion, verdict="undo")
    verdict = None if override.points else override.verdict
    decision = build_decision(*item[:3], criterion, verdict=verdict, points=override.points, comment=override.comment)
    return replace(decision, code=STALE_CODE) if override.stale else decision
