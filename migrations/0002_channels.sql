CREATE TABLE `channels` (
	`lab` text NOT NULL,
	`id` text NOT NULL,
	`kind` text NOT NULL,
	`url` text NOT NULL,
	`secret` text NOT NULL,
	`origin` text NOT NULL,
	`audience` text NOT NULL,
	`scope` text NOT NULL,
	`seat` text NOT NULL,
	`enabled` integer NOT NULL,
	`cursor` integer NOT NULL,
	`retry_through` integer,
	`not_before` integer NOT NULL,
	`failures` integer NOT NULL,
	`failing_since` integer,
	`delivered_at` integer,
	`last_error` text,
	PRIMARY KEY(`lab`, `id`)
);
--> statement-breakpoint
CREATE TABLE `outbox` (
	`lab` text NOT NULL,
	`row` integer NOT NULL,
	`news` text NOT NULL,
	PRIMARY KEY(`lab`, `row`)
);
--> statement-breakpoint
CREATE TABLE `server_secrets` (
	`name` text PRIMARY KEY NOT NULL,
	`value` text NOT NULL
);
